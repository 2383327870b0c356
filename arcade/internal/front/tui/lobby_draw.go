package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/ui"
	"example.com/arcade/engine"
)

func (l *lobby) Draw(c *canvas.Canvas) {
	if ui.Narrow(c) || c.Height < ui.Full.Height {
		l.drawCompact(c)
	} else {
		l.drawFull(c)
	}
	ui.Keys(c, "↑↓ choose", "←→ mode", "Enter go", "? rules", "q quit")
}

func (l *lobby) drawFull(c *canvas.Canvas) {
	const top, half = 5, 39
	ui.Big(c, c.Width/2, 0, c.Width-2, canvas.Accent, l.arcade.Name)
	l.greeting().Center(c, 3)

	ui.Panel(c, 0, top, half+1, 17, "Play")
	l.drawMenu(c, 1, top+1, half-1, 15)

	board := l.board()
	ui.Panel(c, half+1, top, half+1, 9, boardTitle(board))
	l.drawStandings(c, half+2, top+1, half-1, 7, board)
	l.drawPresence(c, half+1, top+9, half+1, 8)
	ui.CenterLines(c, 22, l.headline(c.Width)[:1])
}

func (l *lobby) drawCompact(c *canvas.Canvas) {
	const width = 40
	x := (c.Width - width) / 2
	here := ""
	if !l.arcade.Local() {
		here = fmt.Sprintf("%d here", l.arcade.Visitors())
	}
	ui.Header(c, l.arcade.Name, here)
	l.greeting().Center(c, 1)
	headline := l.headline(c.Width)
	l.drawMenu(c, x, 3, width, min(len(l.items)+2, ui.BodyEnd(c)-len(headline)-3))
	ui.CenterLines(c, ui.BodyEnd(c)-len(headline), headline)
}

func (l *lobby) greeting() ui.Line {
	me := l.player
	line := ui.Say(canvas.Plain, "Hello, ").And(canvas.Bold, me.Name).And(canvas.Plain, ". ")
	switch {
	case l.arcade.Welcome != "":
		return line.And(canvas.Plain, l.arcade.Welcome)
	case me.Guest:
		return line.And(canvas.Dim, "No SSH key, so you are a guest.")
	}
	return line.And(canvas.Dim, "Press 1 to play.")
}

// drawMenu has the chosen item's blurb on its last row. It parts the items into
// groups if there is room to spare, and scrolls them if there is too little.
func (l *lobby) drawMenu(c *canvas.Canvas, x, y, width, height int) {
	chosen := l.items[l.list.Cursor]
	if chosen.game != nil {
		chosen.blurb = phrase.Capital(chosen.modes[chosen.mode].Summary)
	}
	c.Text(x+1, y+height-1, canvas.Dim, canvas.Clip(chosen.blurb, width-2))
	from, to := l.list.Window(len(l.items), height-1)
	top, spare := y, height-2-len(l.items)
	for i, item := range l.items[from:to] {
		if spare > 0 && i > 0 && (item.game == nil && l.items[i-1].game != nil || item.key == 'b') {
			y, spare = y+1, spare-1
		}
		selected := from+i == l.list.Cursor
		main, lesser := ui.Row(c, x, y, width, selected)
		keyStyle := canvas.Accent
		if selected {
			keyStyle = main
		}
		aside := l.aside(item)
		c.Text(x+2, y, keyStyle, string(item.key))
		c.Text(x+5, y, main, canvas.Clip(item.title, width-11-canvas.Width(aside)))
		if selected && item.game != nil {
			c.Right(x+width-1, y, main, "◄ "+aside+" ►")
		} else {
			c.Right(x+width-3, y, lesser, aside)
		}
		y++
	}
	ui.Arrows(c, x+width-1, top, to-from, from > 0, to < len(l.items))
}

func (l *lobby) aside(item item) string {
	switch {
	case item.game != nil:
		return item.modes[item.mode].Name
	case item.key == 'd':
		left := len(game.With(l.arcade.Games, engine.Daily)) - len(l.today.Attempts)
		aside := fmt.Sprintf("%d to play", left)
		if left <= 0 {
			aside = "done"
		}
		if l.today.Streak > 0 {
			aside = fmt.Sprintf("streak %d, %s", l.today.Streak, aside)
		}
		return aside
	case item.key == 'v':
		waiting := 0
		for _, def := range l.arcade.Games {
			waiting += l.arcade.Waiting(def.Name)
		}
		if waiting > 0 {
			return fmt.Sprintf("%d waiting", waiting)
		}
	}
	return ""
}

func (l *lobby) drawPresence(c *canvas.Canvas, x, y, width, height int) {
	if l.arcade.Local() {
		ui.Panel(c, x, y, width, height, "On this computer")
		ui.DrawLines(c, x+2, y+2, width-4, ui.Paragraph(canvas.Dim, "These scores are your own, and are kept apart from any server's.", width-4))
		return
	}
	listings := l.arcade.Listings()
	ui.Panel(c, x, y, width, height, fmt.Sprintf("%d here, %d playing", l.arcade.Visitors(), len(listings)))
	if len(listings) == 0 {
		invitation := append(ui.Paragraph(canvas.Dim, "Nobody is playing. Ask a friend:", width-4), ui.Paragraph(canvas.Plain, l.arcade.Command("", false), width-4)...)
		ui.DrawLines(c, x+2, y+2, width-4, invitation[:min(len(invitation), height-3)])
	}
	for i, listing := range listings[:min(len(listings), height-2)] {
		drawListing(c, x+1, y+1+i, width-2, listing, false)
	}
}

// headline is the player's own news, or else the latest record.
func (l *lobby) headline(width int) []ui.Line {
	if l.news != "" {
		return ui.Paragraph(canvas.Warn, l.news, width)
	}
	if record, ok := l.arcade.LatestRecord(); ok {
		return ui.Paragraph(canvas.Good, fmt.Sprintf("New record: %d by %s in %s", record.Score, record.Name, boardTitle(record.Board)), width)
	}
	return []ui.Line{nil}
}
