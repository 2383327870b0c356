package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// duelMenu chooses a game, and a quick match or a room.
type duelMenu struct {
	baseScreen
	*session
	games []*game.Definition
	list  term.List
}

func (d *duelMenu) Signals() []*feed.Signal { return []*feed.Signal{&d.arcade.PresenceChanged} }

func (d *duelMenu) Help() term.Help { return rules(d.games[d.list.Cursor], engine.Duel) }

func (d *duelMenu) Update(msg tea.Msg) tea.Cmd {
	switch key, _ := msg.(term.Key); {
	case term.IsBack(key):
		return d.pop()
	case d.list.Choose(key, len(d.games)):
		return d.play(d.request(""))
	case key.Letter() == 'r' && !d.arcade.Local():
		return d.ask("Room code", "Agree on any word with a friend, and both type it.", service.MaxRoom, func(code string) tea.Cmd {
			return d.open(service.Opening{Play: new(d.request(code))}, true)
		})
	}
	return nil
}

func (d *duelMenu) request(room string) service.Request {
	return service.Request{Game: d.games[d.list.Cursor].Name, Mode: engine.Duel, Room: room}
}

func (d *duelMenu) Draw(c *term.Canvas) {
	term.Header(c, "Duel", d.player.Name)
	width := min(c.Width, 56)
	x, y := (c.Width-width)/2, max(1, c.Height/2-8)
	from, to := d.list.Window(len(d.games), (term.BodyEnd(c)-y-6)/3)
	height := 3*(to-from) + 3
	term.Panel(c, x, y, width, height, "Choose a game")
	term.Arrows(c, x+width-1, y+1, height-2, from > 0, to < len(d.games))
	for i, def := range d.games[from:to] {
		row := y + 2 + 3*i
		main, lesser := term.Row(c, x+1, row, width-2, from+i == d.list.Cursor)
		c.Text(x+3, row, main, term.Numbered(from+i, def.Title))
		if waiting := d.arcade.Waiting(def.Name); waiting > 0 {
			c.Right(x+width-2, row, main, fmt.Sprintf("%d waiting", waiting))
		} else if mine := d.visit.Standing(service.BoardOf(def.Name, engine.Duel)); mine.Rank > 0 {
			c.Right(x+width-2, row, lesser, fmt.Sprintf("rating %d", mine.Score))
		}
		mode, _ := def.Mode(engine.Duel)
		c.Text(x+3, row+1, term.Dim, term.Clip(phrase.Capital(mode.Summary), width-4))
	}
	if d.arcade.Local() {
		term.Keys(c, "↑↓ choose", "Enter play a bot", "? rules", "q back")
		return
	}
	note := "Quick matches between players with keys are rated. Rooms are friendly."
	term.CenterLines(c, y+height+1, term.Paragraph(term.Dim, note, width-2))
	term.Keys(c, "↑↓ choose", "Enter quick match", "r room", "? rules", "q back")
}

// waiting is the wait for an opponent.
type waiting struct {
	baseScreen
	*session
	seat  game.Seat
	again service.Request
}

func (w *waiting) Signals() []*feed.Signal { return []*feed.Signal{w.seat.Changed()} }
func (w *waiting) Help() term.Help         { return rules(w.seat.Terms().Game, engine.Duel) }
func (w *waiting) Init() tea.Cmd           { return w.Update(refreshMsg{}) }

func (w *waiting) botOffered() bool { return !w.now.Before(w.seat.Frame().Due) }

func (w *waiting) Update(msg tea.Msg) tea.Cmd {
	key, _ := msg.(term.Key)
	switch {
	case w.seat.Frame().View != nil:
		return w.replace(&playing{session: w.session, seat: w.seat, again: w.again})
	case key.Letter() == 'q', w.failed(checkWindow(w.seat.Terms(), w.window)):
		return tea.Batch(w.finish(w.seat), w.pop())
	case key.Letter() == 'c':
		w.copy(w.invitation())
	case !w.botOffered():
		return w.timer.at(w.seat.Frame().Due)
	case key.Letter() == 'b':
		w.failed(w.seat.Send(game.Input{Action: game.PlayBot, At: key.At}))
	}
	return nil
}

func (w *waiting) invitation() string {
	terms := w.seat.Terms()
	return w.arcade.PlayCommand(terms.Game.Name, terms.Mode, terms.Room)
}

func (w *waiting) Draw(c *term.Canvas) {
	term.Header(c, title(w.seat.Terms().Game, engine.Duel), w.player.Name)
	heading := "Waiting for an opponent…"
	if room := w.seat.Terms().Room; room != "" {
		heading = "Waiting for a friend in room " + room + "…"
	}
	y := term.CenterLines(c, c.Height/2-5, term.Paragraph(term.Accent, heading, c.Width))
	c.Center(y+1, term.Dim, "A friend can join with")
	y = term.CenterLines(c, y+2, term.Paragraph(term.Plain, w.invitation(), c.Width))
	if !w.botOffered() {
		term.Keys(c, "c copy", "? rules", "q back")
		return
	}
	term.CenterLines(c, y+2, term.Paragraph(term.Good, "Nobody yet. Press b to play a bot, unrated.", c.Width))
	term.Keys(c, "b play a bot", "c copy", "? rules", "q back")
}
