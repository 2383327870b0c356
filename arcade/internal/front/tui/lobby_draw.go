package tui

import (
	"fmt"

	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
)

func (l *lobby) drawFull(c *canvas.Canvas) {
	const top, half = 5, 39
	ui.Big(c, c.Width/2, 0, c.Width-2, canvas.Accent, l.hall.Name)
	l.greeting().Center(c, 3)

	ui.Panel(c, 0, top, half+1, 17, "Play")
	l.drawMenu(c, 1, top+1, half-1, true)
	l.drawBlurb(c, 2, top+14, half-3)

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
	if !l.hall.Local() {
		here = fmt.Sprintf("%d here", l.hall.Visitors())
	}
	ui.Header(c, l.hall.Name, here)
	l.greeting().Center(c, 1)
	y := l.drawMenu(c, x, 3, width, false)
	l.drawBlurb(c, x+1, y, width-2)
	headline := l.headline(c.Width)
	ui.CenterLines(c, ui.BodyEnd(c)-len(headline), headline)
}

func (l *lobby) greeting() ui.Line {
	me := l.Player
	line := ui.Say(canvas.Plain, "Hello, ").And(canvas.Bold, me.Name).And(canvas.Plain, ". ")
	switch {
	case l.hall.Welcome != "":
		return line.And(canvas.Plain, l.hall.Welcome)
	case me.Guest:
		return line.And(canvas.Dim, "No SSH key, so you are a guest.")
	}
	return line.And(canvas.Dim, "Press 1 to play.")
}

// drawMenu returns the row after the menu.
func (l *lobby) drawMenu(c *canvas.Canvas, x, y, width int, airy bool) int {
	for i, item := range l.items {
		if airy && i > 0 && (item.game == nil && l.items[i-1].game != nil || item.key == 'b') {
			y++
		}
		selected := i == l.list.Cursor
		main, lesser := ui.Row(c, x, y, width, selected)
		keyStyle := canvas.Accent
		if selected {
			keyStyle = main
		}
		c.Text(x+2, y, keyStyle, string(item.key))
		c.Text(x+5, y, main, item.title)
		if aside := l.aside(item); selected && item.game != nil {
			c.Right(x+width-1, y, main, "◄ "+aside+" ►")
		} else {
			c.Right(x+width-3, y, lesser, aside)
		}
		y++
	}
	return y
}

func (l *lobby) aside(item item) string {
	switch {
	case item.game != nil:
		return item.modes[item.mode].Name
	case item.key == 'd':
		aside := fmt.Sprintf("%d to play", len(l.hall.Games)-len(l.today.Attempts))
		if len(l.today.Attempts) == len(l.hall.Games) {
			aside = "done"
		}
		if l.today.Streak > 0 {
			aside = fmt.Sprintf("streak %d, %s", l.today.Streak, aside)
		}
		return aside
	case item.key == 'v':
		waiting := 0
		for _, game := range l.hall.Games {
			waiting += l.hall.Floor.Waiting(game.Name)
		}
		if waiting > 0 {
			return fmt.Sprintf("%d waiting", waiting)
		}
	}
	return ""
}

func (l *lobby) drawBlurb(c *canvas.Canvas, x, y, width int) {
	item := l.items[l.list.Cursor]
	if item.game == nil {
		c.Text(x, y+1, canvas.Dim, canvas.Clip(item.blurb, width))
		return
	}
	c.Text(x, y+1, canvas.Dim, canvas.Clip(phrase.Capital(item.modes[item.mode].Summary), width))
}

func (l *lobby) drawPresence(c *canvas.Canvas, x, y, width, height int) {
	if l.hall.Local() {
		ui.Panel(c, x, y, width, height, "On this computer")
		ui.DrawLines(c, x+2, y+2, width-4, ui.Paragraph(canvas.Dim, "These scores are your own, and are kept apart from any server's.", width-4))
		return
	}
	listings := l.hall.Floor.Listings()
	ui.Panel(c, x, y, width, height, fmt.Sprintf("%d here, %d playing", l.hall.Visitors(), len(listings)))
	if len(listings) == 0 {
		invitation := append(ui.Paragraph(canvas.Dim, "Nobody is playing. Ask a friend:", width-4), ui.Paragraph(canvas.Plain, l.hall.Command("", false), width-4)...)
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
	if record, ok := l.hall.Club.Boards().Record(); ok {
		return ui.Paragraph(canvas.Good, fmt.Sprintf("New record: %d by %s in %s", record.Score, record.Name, boardTitle(record.Board)), width)
	}
	return []ui.Line{nil}
}
