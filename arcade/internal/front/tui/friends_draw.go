package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

func (f *friends) Draw(c *term.Canvas) {
	term.Header(c, "Friends", f.player.Name)
	body := term.Body(c)
	if f.current != invitationsList {
		bar := f.bar.lines(c.Width)
		term.CenterLines(body, body.Height-len(bar), bar)
		body = body.Part(0, 0, body.Width, body.Height-len(bar))
	}
	list := body.Middle(170, body.Height)
	if !term.Narrow(c) && f.length(f.current) > 0 {
		var card *term.Canvas
		list, card = splitForCard(body)
		f.drawCard(below(card, 1))
	}
	term.Tabs(list, 0, 0, list.Width, f.current, "Here", "Challengers", "Invitations")
	list = below(list, 1)
	var hints []string
	switch f.current {
	case hereList:
		hints = f.drawPresent(list)
	case challengersList:
		hints = f.drawChallengers(list)
	default:
		hints = f.drawInvitations(list)
	}
	term.Keys(c, append(hints, "Tab next", "? help", "q back")...)
}

// drawRows draws the current list in a panel. row fills a canvas of one row, which starts after the cursor's mark.
func (f *friends) drawRows(c *term.Canvas, heading string, row func(c *term.Canvas, i int, main, lesser term.Style)) {
	term.Panel(c, 0, 0, c.Width, c.Height, heading)
	cursor, count, height := &f.cursors[f.current], f.length(f.current), c.Height-2
	from, to := cursor.Window(count, height)
	step := rowStep(count, height)
	for i := from; i < to; i++ {
		y := step * (1 + i - from)
		main, lesser := term.Row(c, 1, y, c.Width-2, i == cursor.Cursor)
		row(c.Part(3, y, c.Width-5, 1), i, main, lesser)
	}
	term.Arrows(c, c.Width-1, 1, height, from > 0, to < count)
}

// unlessChosen is a style for a row's part, which the cursor's row overrides.
func (f *friends) unlessChosen(i int, style term.Style) term.Style {
	if i == f.cursors[f.current].Cursor {
		return term.Selected
	}
	return style
}

func (f *friends) drawPresent(c *term.Canvas) (hints []string) {
	if len(f.present) == 0 {
		drawEmptyShelf(c, friendFigure, "Nobody else is here right now.", f.waysIn()...)
		return nil
	}
	f.drawRows(c, phrase.Count(len(f.present), "other is here", "others are here"), func(c *term.Canvas, i int, main, lesser term.Style) {
		one, doing := f.present[i], f.present[i].Doing()
		switch {
		case one.Playing != nil:
			doing, lesser = one.Playing.Game.Name+" "+one.Playing.Mode, f.unlessChosen(i, inkOf(one.Playing.Game))
		case one.InvitationsOff && !one.InContest:
			doing = "no invitations"
		}
		doing = term.Clip(doing, c.Width/2)
		c.Text(0, 0, main.Heavy(), term.Clip(one.Name, c.Width-term.Width(doing)-1))
		c.Right(c.Width, 0, lesser, doing)
	})
	hints = []string{"Enter page", "i invite"}
	if f.present[f.cursors[hereList].Cursor].Playing != nil {
		hints = append(hints, "w watch")
	}
	return hints
}

func (f *friends) drawChallengers(c *term.Canvas) (hints []string) {
	if len(f.challenges) == 0 {
		if f.read {
			drawEmptyShelf(c, joystick, "Nobody has challenged your runs yet.", f.worded("After a game, c copies a line", "After a game, you can copy a link")+" that lets a friend race your ghost.")
		}
		return nil
	}
	f.drawRows(c, "Their score : yours", func(c *term.Canvas, i int, main, _ term.Style) {
		one := f.challenges[i]
		scores, ink := fmt.Sprintf("%d : %d", one.Attempt.Score, one.Run.Score), main
		if one.Beaten() {
			scores, ink = "★ "+scores, f.unlessChosen(i, term.Gold)
		}
		c.Right(c.Width, 0, ink, scores)
		game, gameAt := one.Run.Game, c.Width*2/5+2
		if c.Width >= 44 {
			game += " " + one.Run.Mode
		}
		if room := c.Width - term.Width(scores) - 1 - gameAt; room >= 2 {
			c.Text(gameAt, 0, f.unlessChosen(i, f.inkOfGame(one.Run.Game)), term.Clip(game, room))
		}
		mark := ""
		if one.New {
			mark = " new"
		}
		term.Say(main.Heavy(), term.Clip(service.ChallengerName(one.Attempt), gameAt-1-len(mark))).And(f.unlessChosen(i, term.Warn), mark).Draw(c, 0, 0, gameAt)
	})
	return []string{"Enter page", "r replay", "t attempts"}
}

func (f *friends) drawInvitations(c *term.Canvas) (hints []string) {
	switch {
	case f.player.Settings.InvitationsOff:
		drawEmptyShelf(c, strangerFigure, "Invitations are off.", "Nobody can ask you for a duel.")
		return []string{"o turn on"}
	case len(f.invitations) == 0:
		drawEmptyShelf(c, strangerFigure, "Nobody has invited you.", f.worded("To invite someone, choose them under Here and press i.", "You can invite anyone who is listed under Here."))
		return []string{"o turn off"}
	}
	f.drawRows(c, "Invitations to a duel", func(c *term.Canvas, i int, main, _ term.Style) {
		one := f.invitations[i]
		game := term.Clip(one.Game.Title, c.Width/2)
		c.Text(0, 0, main.Heavy(), term.Clip(one.From(), c.Width-term.Width(game)-1))
		c.Right(c.Width, 0, f.unlessChosen(i, inkOf(one.Game)), game)
	})
	return []string{"y accept", "n decline", "Enter page", "o turn off"}
}

// drawCard is about the row under the cursor.
func (f *friends) drawCard(c *term.Canvas) {
	switch at := f.cursors[f.current].Cursor; f.current {
	case hereList:
		advice := f.worded("Press i to invite them.", "You can invite them to a duel.")
		if f.present[at].CheckInvitable() != nil {
			advice = "They take no invitations just now."
		}
		f.drawFriendCard(c, phrase.Sentence(f.present[at].Doing()), advice)
	case challengersList:
		one := f.challenges[at]
		f.drawFriendCard(c, fmt.Sprintf("Scored %d against your %d.", one.Attempt.Score, one.Run.Score),
			phrase.Capital(one.Run.Game)+" "+one.Run.Mode+", "+f.calendar().Format(one.Attempt.At, "2 Jan, 15:04 MST"))
	default:
		f.drawFriendCard(c, "Is waiting for you in "+f.invitations[at].Game.Title+".")
	}
}

func (f *friends) drawFriendCard(c *term.Canvas, words ...string) {
	c.Box(0, 0, c.Width, c.Height, term.Pink)
	name := term.Clip(f.chosenName(), c.Width-4)
	term.Pill(c, (c.Width-term.Width(name))/2-1, 0, term.Pink, name)
	drawEmptyShelf(c.Middle(c.Width-4, c.Height-2), friendFigure, words[0], words[1:]...)
}
