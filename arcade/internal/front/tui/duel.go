package tui

import (
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine"
)

// duelMenu chooses a game, and a quick match or a room.
type duelMenu struct {
	ui.Base
	*app
	list ui.List
}

func (d *duelMenu) Signals() []*feed.Signal { return []*feed.Signal{&d.hall.Floor.Changed} }

func (d *duelMenu) Help() ui.Help { return d.rules(d.hall.Games[d.list.Cursor], engine.Duel) }

func (d *duelMenu) Key(key terminal.Key) {
	game := d.hall.Games[d.list.Cursor].Name
	switch letter := key.Letter(); {
	case ui.IsBack(key):
		d.Pop()
	case letter >= '1' && int(letter-'1') < len(d.hall.Games):
		d.list.Cursor = int(letter - '1')
		d.push(hall.Opening{Duel: d.hall.Games[d.list.Cursor].Name})
	case key.Code == terminal.Enter:
		d.push(hall.Opening{Duel: game})
	case letter == 'r' && !d.hall.Local():
		d.Push(newPrompt(d.app, "Room code", "Agree on any word with a friend, and both type it.", hall.MaxRoom, func(code string) (ui.Screen, error) {
			return d.open(hall.Opening{Duel: game, Room: code})
		}))
	default:
		d.list.Key(key, len(d.hall.Games))
	}
}

func (d *duelMenu) Draw(c *canvas.Canvas) {
	ui.Header(c, "Duel", d.Player.Name)
	width := min(c.Width, 56)
	x, y := (c.Width-width)/2, max(1, c.Height/2-8)
	ui.Panel(c, x, y, width, 3*len(d.hall.Games)+3, "Choose a game")
	for i, game := range d.hall.Games {
		row := y + 2 + 3*i
		main, lesser := ui.Row(c, x+1, row, width-2, i == d.list.Cursor)
		c.Text(x+3, row, main, fmt.Sprintf("%d  %s", i+1, game.Title))
		if waiting := d.hall.Floor.Waiting(game.Name); waiting > 0 {
			c.Right(x+width-2, row, main, fmt.Sprintf("%d waiting", waiting))
		} else if mine, rated := d.hall.Club.Boards().Find(boardOf(game.Name, engine.Duel, false), d.Player.ID); rated {
			c.Right(x+width-2, row, lesser, fmt.Sprintf("rating %d", mine.Score))
		}
		mode, _ := game.Mode(engine.Duel)
		c.Text(x+3, row+1, canvas.Dim, canvas.Clip(phrase.Capital(mode.Summary), width-4))
	}
	if d.hall.Local() {
		ui.Keys(c, "↑↓ choose", "Enter play a bot", "? rules", "q back")
		return
	}
	note := "Quick matches between players with keys are rated. Rooms are friendly."
	ui.CenterLines(c, y+3*len(d.hall.Games)+4, ui.Paragraph(canvas.Dim, note, width-2))
	ui.Keys(c, "↑↓ choose", "Enter quick match", "r room", "? rules", "q back")
}

// waiting is the wait for an opponent.
type waiting struct {
	ui.Base
	*app
	duel    *live.Duel
	opening hall.Opening
	since   time.Time
}

func (w *waiting) Signals() []*feed.Signal { return []*feed.Signal{&w.duel.Frames().Signal} }

func (w *waiting) Help() ui.Help { return w.rules(w.duel.Game, engine.Duel) }

func (w *waiting) botOffered() bool { return w.Now.Sub(w.since) >= live.BotOffer }

func (w *waiting) Update() {
	if w.hall.Local() {
		w.Failed(w.duel.PlayBot())
	}
	if w.duel.Frames().Get().View != nil {
		w.Replace(newPlaying(w.app, w.duel, w.opening))
	} else if w.Failed(w.checkWindow(w.opening)) {
		w.duel.Finish()
		w.Pop()
	}
	w.WakeAt(w.since.Add(live.BotOffer))
}

func (w *waiting) Key(key terminal.Key) {
	switch {
	case key.Letter() == 'q':
		w.duel.Finish()
		w.Pop()
	case key.Letter() == 'b' && w.botOffered():
		w.Failed(w.duel.PlayBot())
	case key.Letter() == 'c':
		w.Copy(w.invitation())
	}
}

func (w *waiting) invitation() string {
	command := "duel " + w.duel.Game.Name
	if w.duel.Room != "" {
		command += " --room " + w.duel.Room
	}
	return w.hall.Command(command, true)
}

func (w *waiting) Draw(c *canvas.Canvas) {
	ui.Header(c, title(w.duel.Game, engine.Duel), w.Player.Name)
	heading := "Waiting for an opponent…"
	if w.duel.Room != "" {
		heading = "Waiting for a friend in room " + w.duel.Room + "…"
	}
	y := ui.CenterLines(c, c.Height/2-5, ui.Paragraph(canvas.Accent, heading, c.Width))
	c.Center(y+1, canvas.Dim, "A friend can join with")
	y = ui.CenterLines(c, y+2, ui.Paragraph(canvas.Plain, w.invitation(), c.Width))
	if !w.botOffered() {
		ui.Keys(c, "c copy", "? rules", "q back")
		return
	}
	ui.CenterLines(c, y+2, ui.Paragraph(canvas.Good, "Nobody yet. Press b to play a bot, unrated.", c.Width))
	ui.Keys(c, "b play a bot", "c copy", "? rules", "q back")
}
