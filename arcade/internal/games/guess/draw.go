package guess

import (
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/guess"
)

const (
	// visibleTries is the rows of tries; a custom game with more scrolls.
	visibleTries = 7
	wordsWidth   = 23
)

// draw shows the sheet. player is nil for a watcher or a replay.
func draw(c *term.Canvas, scene game.Scene, player *controls) {
	if duel, ok := scene.View.(guess.DuelView); ok && duel.Phase == guess.Countdown {
		game.Countdown(c, scene, duel.Left, "The same secret for both. Fewer tries wins.")
		return
	}
	s, typed := sheetOf(scene), scene.Typed
	if player != nil {
		typed = player.typed
		if player.complaint != "" {
			s.newsStyle, s.news = term.Bad, phrase.Capital(player.complaint)+"."
		}
	}
	// A full window has room for a blank row between the parts.
	gap := min(1, max(0, c.Height-23))
	y := 1 + gap
	s.standing.Center(c, y)
	s.rival.Center(c, y+1)
	y += 2
	drawSlots(c, y, s, typed)
	if y += 3; s.limit > 0 {
		term.Clock(c, (c.Width-30)/2, y, 30, s.left, s.limit)
	}
	y = drawTries(c, y+1, s, player) + gap
	news := term.Paragraph(s.newsStyle, s.news, c.Width-2)
	term.CenterLines(c, y, news[:min(len(news), 2)])
	if player != nil {
		player.drawNotes(c, y+2+gap)
	}
}

// drawSlots shows the guess being typed, or the secret once it is out.
func drawSlots(c *term.Canvas, y int, s sheet, typed string) {
	width, pitch := 5, 6
	if s.digits*pitch > c.Width-4 {
		width, pitch = 3, 3
	}
	ink := term.Accent
	if s.secret != "" {
		typed, ink = s.secret, term.Good
	}
	left := (c.Width - s.digits*pitch + pitch - width) / 2
	for i := range s.digits {
		x, edge := left+i*pitch, term.Dim
		switch {
		case i < len(typed) && strings.IndexByte(typed, typed[i]) < i:
			c.Text(x+width/2, y+1, term.Alarm, typed[i:i+1])
		case i < len(typed):
			c.Text(x+width/2, y+1, ink, typed[i:i+1])
		case i == len(typed) && s.open:
			c.Text(x+width/2, y+1, term.Accent, "_")
			edge = term.Accent
		}
		c.Box(x, y, width, 3, edge)
	}
	if len(typed) > s.digits {
		c.Text(left+s.digits*pitch+1, y+1, term.Alarm, typed[s.digits:])
	}
}

// drawTries returns the row after the list.
func drawTries(c *term.Canvas, y int, s sheet, player *controls) int {
	// Wide rows space their digits and pegs; tight ones give up the pegs before the words.
	spacing, gap, withPegs := 2, 2, true
	numbering := len(fmt.Sprint(s.maxTries))
	width := func() int {
		total := numbering + gap + s.digits*spacing + gap + len("0B0A") + gap + wordsWidth
		if withPegs {
			total += s.digits*spacing + gap
		}
		return total
	}
	if width() > c.Width {
		spacing, gap = 1, 1
		withPegs = width() <= c.Width
	}
	left, rows := max(0, (c.Width-width())/2), min(s.maxTries, visibleTries)
	first := max(0, min(len(s.tries)-rows+1, s.maxTries-rows))
	for row := range rows {
		n, x := first+row, left+numbering+gap
		c.Right(left+numbering, y+row, term.Dim, fmt.Sprint(n+1))
		for i := range s.digits {
			if n < len(s.tries) && s.tries[n].Guess != "" {
				digit := s.tries[n].Guess[i : i+1]
				c.Text(x+i*spacing, y+row, player.digitStyle(rune(digit[0])), digit)
			} else {
				c.Text(x+i*spacing, y+row, term.Dim, "·")
			}
		}
		if n >= len(s.tries) {
			continue
		}
		try := s.tries[n]
		if x += s.digits*spacing + gap; try.Missed {
			c.Text(x, y+row, term.Bad, "out of time")
			continue
		}
		if withPegs {
			drawPegs(c, x, y+row, spacing, s.digits, try.Feedback)
			x += s.digits*spacing + gap
		}
		x = c.Text(x, y+row, term.Bold, try.Feedback.String())
		c.Text(x+gap, y+row, term.Plain, wordsWithin(try.Feedback, c.Width-x-gap))
	}
	return y + visibleTries
}

// wordsWithin never cuts the words short: the feedback beside them says as much.
func wordsWithin(feedback guess.Feedback, width int) string {
	words := feedback.Words()
	if len(words) > width && feedback == (guess.Feedback{}) {
		words = "none in the secret"
	}
	if len(words) > width {
		return ""
	}
	return words
}

func drawPegs(c *term.Canvas, x, y, spacing, digits int, feedback guess.Feedback) {
	for i := range digits {
		switch {
		case i < feedback.A:
			c.Text(x+i*spacing, y, term.Good, "●")
		case i < feedback.A+feedback.B:
			c.Text(x+i*spacing, y, term.Warn, "○")
		default:
			c.Text(x+i*spacing, y, term.Dim, "·")
		}
	}
}

// sheet is the hunt for one secret: what solo play and the duel have in common.
type sheet struct {
	// number counts the secrets from 1.
	number           int
	digits, maxTries int
	tries            []guess.Try
	secret           string
	open             bool
	left, limit      time.Duration
	standing         term.Line
	// rival is the opponent's or the ghost's progress.
	rival     term.Line
	newsStyle term.Style
	news      string
}

func sheetOf(scene game.Scene) sheet {
	switch view := scene.View.(type) {
	case guess.View:
		return soloSheet(scene, view)
	case guess.DuelView:
		return duelSheet(scene, view)
	}
	return sheet{}
}

func soloSheet(scene game.Scene, view guess.View) sheet {
	number := len(view.Rounds)
	round := view.Rounds[number-1]
	s := sheet{
		number: number, digits: view.Digits, maxTries: view.MaxTries, tries: round.Tries, secret: round.Secret,
		open: !view.Over && !scene.Ended,
	}
	if view.Secrets > 1 {
		s.standing = term.Say(term.Dim, "Secret ").And(term.Bold, fmt.Sprintf("%d/%d", number, view.Secrets)).
			And(term.Dim, "   Score ").And(term.Accent, fmt.Sprint(view.Score)).And(term.Dim, "   ")
	}
	s.standing = s.standing.And(term.Dim, "Tries left ").And(term.Bold, fmt.Sprint(view.MaxTries-len(round.Tries)))
	switch {
	case round.Solved:
		s.newsStyle, s.news = term.Good, "✓ Found it!"
	case round.Secret != "":
		s.newsStyle, s.news = term.Bad, "✗ The secret was "+round.Secret+"."
	case len(round.Tries) > 0:
		s.newsStyle, s.news = term.Dim, "● A: in place   ○ B: misplaced"
	case number > 1:
		found := view.Rounds[number-2]
		s.newsStyle = term.Good
		s.news = fmt.Sprintf("✓ %s found in %s: +%d. Here is the next.", found.Secret, phrase.Count(len(found.Tries), "try", "tries"), view.MaxTries+1-len(found.Tries))
	default:
		s.newsStyle, s.news = term.Dim, "Type "+phrase.Count(view.Digits, "digit", "different digits")+" and press Enter."
	}
	if scene.Ghost != nil {
		ghost, _ := scene.Ghost.View.(guess.View)
		name := "Ghost"
		if ghost.Secrets > 1 {
			name = fmt.Sprintf("Ghost %d/%d", len(ghost.Rounds), ghost.Secrets)
		}
		s.rival = progress(name, ghost.Rounds[len(ghost.Rounds)-1].Tries)
	}
	return s
}

func duelSheet(scene game.Scene, view guess.DuelView) sheet {
	sides := game.Sides(scene.Seat)
	mine, theirs := view.Players[sides[0]], view.Players[sides[1]]
	name, opponent := scene.Name(sides[0]), scene.Name(sides[1])
	s := sheet{
		number: 1, digits: view.Digits, maxTries: view.MaxTries, tries: mine.Tries, secret: view.Secret,
		open:     view.Phase == guess.Playing && !mine.Done,
		standing: term.Say(term.Bold, name).And(term.Dim, " vs ").And(term.Bold, opponent),
		rival:    progress(opponent, theirs.Tries),
	}
	if s.open {
		s.left, s.limit = mine.Left-scene.Since, view.Limit
	}
	switch {
	case view.Forfeit:
		s.newsStyle, s.news = term.Warn, scene.Name(1-view.Winner)+" left."
	case view.Phase == guess.Over:
		s.newsStyle, s.news = term.Accent, "The secret was "+view.Secret+"."
	case mine.Done:
		s.newsStyle, s.news = term.Accent, "Waiting for "+opponent+" to finish."
	case theirs.Solved:
		s.newsStyle, s.news = term.Warn, fmt.Sprintf("%s found it in %d. It takes fewer to win.", opponent, len(theirs.Tries))
	default:
		s.newsStyle, s.news = term.Dim, "● A: in place   ○ B: misplaced"
	}
	return s
}

// progress is someone else's hunt, as feedback alone.
func progress(name string, tries []guess.Try) term.Line {
	const shown = 3
	line := term.Say(term.Plain, name).And(term.Dim, ", "+phrase.Count(len(tries), "try", "tries"))
	for _, try := range tries[max(0, len(tries)-shown):] {
		if try.Missed {
			line = line.And(term.Dim, " late")
		} else {
			line = line.And(term.Warn, " "+try.Feedback.String())
		}
	}
	return line
}
