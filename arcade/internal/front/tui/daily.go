package tui

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine"
)

// daily is today's three challenges, the streak and the share card.
type daily struct {
	ui.Base
	*app
	today hall.Today
	// read is the day that today was read on; empty when it may have changed.
	read domain.Day
	list ui.List
}

func (d *daily) Signals() []*feed.Signal { return []*feed.Signal{&d.hall.Club.Boards().Changed} }

func (d *daily) Update() {
	d.WakeAt(domain.NextMidnight(d.Now))
	if day := domain.DayOf(d.Now); d.read != day {
		d.read = day
		if today, err := d.Visit.Today(); !d.Failed(err) {
			d.today = today
		}
	}
}

func (d *daily) Key(key terminal.Key) {
	switch letter := key.Letter(); {
	case ui.IsBack(key):
		d.Pop()
	case letter >= '1' && int(letter-'1') < len(d.hall.Games):
		d.list.Cursor = int(letter - '1')
		d.choose()
	case key.Code == terminal.Enter:
		d.choose()
	case letter == 'c':
		d.Copy(d.today.Card)
	case letter == 'b':
		d.Push(newBoards(d.app, d.board()))
	default:
		d.list.Key(key, len(d.hall.Games))
	}
}

func (d *daily) board() domain.Board {
	return boardOf(d.hall.Games[d.list.Cursor].Name, engine.Daily, false)
}

func (d *daily) choose() {
	game := d.hall.Games[d.list.Cursor].Name
	if run := d.today.Attempts[game]; run.ID != "" {
		d.push(hall.Opening{Replay: run.ID})
		return
	}
	d.read = ""
	d.push(hall.Opening{Solo: &hall.Choice{Game: game, Mode: engine.Daily}})
}

func (d *daily) Draw(c *canvas.Canvas) {
	const width = 40
	ui.Header(c, "Daily · "+string(d.read), "Streak: "+phrase.Count(d.today.Streak, "day", "days"))
	x, y, cardWidth := (c.Width-width)/2, 1, width
	if !ui.Narrow(c) {
		x, y, cardWidth = 0, 2, c.Width
		ui.Panel(c, width, y, width, 9, "Today's "+boardTitle(d.board()))
		d.drawStandings(c, width+1, y+1, width-2, 7, d.board())
	}
	height := d.drawGames(c, x, y, width)

	var card []ui.Line
	for line := range strings.Lines(d.today.Card) {
		card = append(card, ui.Paragraph(canvas.Plain, strings.TrimSuffix(line, "\n"), cardWidth-2)...)
	}
	// The card has no box, so that selecting it with a mouse takes only its text.
	y += height
	c.Text(x+1, y, canvas.Dim, "Your share card; it spoils nothing:")
	if !ui.Narrow(c) {
		y++
	}
	ui.DrawLines(c, x+1, y+1, cardWidth-2, card[:min(len(card), max(0, ui.BodyEnd(c)-y-1))])

	action := "Enter play"
	if d.today.Attempts[d.board().Game].ID != "" {
		action = "Enter replay"
	}
	ui.Keys(c, "↑↓ choose", action, "c copy card", "b board", "? rules", "q back")
}

// drawGames returns the rows that it took.
func (d *daily) drawGames(c *canvas.Canvas, x, y, width int) int {
	ui.Panel(c, x, y, width, 9, "One try each")
	for i, game := range d.hall.Games {
		main, lesser := ui.Row(c, x+1, y+2+i, width-2, i == d.list.Cursor)
		c.Text(x+3, y+2+i, main, fmt.Sprintf("%d  %s", i+1, game.Title))
		switch run, claimed := d.today.Attempts[game.Name]; {
		case run.ID != "":
			c.Right(x+width-2, y+2+i, main, fmt.Sprintf("✓ scored %d", run.Score))
		case claimed:
			c.Right(x+width-2, y+2+i, lesser, "taken")
		default:
			c.Right(x+width-2, y+2+i, lesser, "to play")
		}
	}
	c.Text(x+3, y+6, canvas.Dim, "New ones come at midnight UTC.")
	if d.Player.Guest {
		c.Text(x+3, y+7, canvas.Warn, "Guests play them unranked.")
	}
	if ui.Narrow(c) {
		return 9
	}
	return 10
}

func (d *daily) Help() ui.Help {
	help := d.rules(d.hall.Games[d.list.Cursor], engine.Daily)
	help.Text = append(help.Text, "", "Everyone gets the same daily. Your one attempt is used when it starts, even if you then leave.")
	return help
}
