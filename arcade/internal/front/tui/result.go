package tui

import (
	tea "charm.land/bubbletea/v2"

	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
)

const (
	// quiet is the silence after which keys are no longer meant for the game.
	quiet = 600 * time.Millisecond
	// impatience lets Enter through for a player who will not stop pressing it.
	impatience = 2 * time.Second
	// reviewWidth fits both the right-hand panel and a phone.
	reviewWidth = 36
)

// result is the screen after a game.
type result struct {
	still
	*session
	game.Result
	seat  game.Seat
	game  *game.Definition
	again service.Request

	shown, lastKey time.Time
	armed          bool
	// naming is set while the player is asked, once, about their name.
	naming *ui.Field

	review reviewMsg
	pager  ui.Pager
	// reviewing swaps the score for the review, where both do not fit.
	reviewing bool
}

func (r *result) Signals() []*feed.Signal {
	return []*feed.Signal{r.arcade.BoardsChanged(), r.seat.Changed()}
}

func (r *result) Init() tea.Cmd {
	if r.armed {
		return nil // back from a replay or the boards
	}
	var ask, review tea.Cmd
	if r.visit.ShouldAskName(r.Run) {
		r.naming, ask = &ui.Field{Limit: maxName}, r.load(func() (tea.Msg, error) {
			r.visit.MarkNameAsked()
			return nil, nil
		})
	}
	if r.game.Screen.Review != nil {
		review = r.await(func() (tea.Msg, error) { return coach(r.game, r.View), nil })
	}
	return tea.Batch(ask, review, r.Update(refreshMsg{}))
}

func (r *result) Update(msg tea.Msg) tea.Cmd {
	if frame := r.seat.Frame(); frame.Rematch != game.Gone && frame.Result == nil {
		return r.replace(&playing{session: r.session, seat: r.seat, again: r.again})
	}
	r.armed = r.armed || r.now.Sub(r.lastKey) >= quiet
	switch msg := msg.(type) {
	case terminal.Key:
		if r.armed = r.armed || msg.Code == terminal.Enter && r.now.Sub(r.shown) >= impatience; r.armed {
			return r.key(msg)
		}
		r.lastKey = msg.At
	case reviewMsg:
		r.review = msg
	case doneMsg:
		r.naming = nil
	}
	if r.armed {
		return nil
	}
	return r.timer.at(r.lastKey.Add(quiet))
}

func (r *result) votes() (mine, theirs game.RematchVote) {
	frame := r.seat.Frame()
	return frame.Rematch, frame.OpponentRematch
}

func (r *result) key(key terminal.Key) tea.Cmd {
	mine, theirs := r.votes()
	switch letter, enter := key.Letter(), key.Code == terminal.Enter; {
	case r.naming != nil && !enter:
		r.failed(r.naming.Edit(key))
	case r.naming != nil && r.naming.Empty():
		r.naming = nil
	case r.naming != nil:
		return r.rename(r.naming.Text())
	case letter == 'q':
		return tea.Batch(r.finish(r.seat), r.pop())
	case enter && mine != game.Gone && theirs != game.Gone:
		r.failed(r.seat.Send(game.Input{Action: game.Rematch, At: key.At}))
	case enter:
		return r.open(service.Opening{Play: &r.again}, true)
	case key.Code == terminal.Tab:
		r.reviewing = !r.reviewing
	case r.pager.Key(key), mine == game.Again:
	case letter == 'r' && r.Run.ID != "":
		return r.openReplay(r.Run.ID)
	case letter == 'b':
		return r.push(&boards{session: r.session, board: r.board()})
	case letter == 'c' && r.Run.ID != "":
		line, _ := r.arcade.ShareCommand(r.Run)
		r.copy(line)
	}
	return nil
}

func (r *result) board() domain.Board { return service.BoardFor(r.game, r.Run) }

func (r *result) Help() ui.Help { return rules(r.game, r.Run.Mode) }

func (r *result) hints(c *canvas.Canvas) []string {
	mine, theirs := r.votes()
	hints := []string{"Enter play again"}
	switch {
	case r.naming != nil:
		return []string{"Enter done"}
	case mine == game.Again && theirs != game.Gone:
		return []string{"q back"}
	case mine != game.Gone && theirs != game.Gone:
		hints[0] = "Enter rematch"
	case r.seat.Terms().Attempt:
		hints[0] = "Enter play " + r.game.Featured
	}
	switch {
	case r.review.lines != nil && ui.Narrow(c):
		hints = append(hints, "Tab review")
	case r.review.lines != nil:
		hints = append(hints, "↑↓ scroll")
	}
	if r.Run.ID != "" {
		hints = append(hints, "r replay", "c copy")
	}
	return append(hints, "b boards", "q back")
}
