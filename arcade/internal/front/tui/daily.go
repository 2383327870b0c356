package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// daily is today's challenges, the streak and the share card.
type daily struct {
	baseScreen
	*session
	games []*game.Definition
	today service.Today
	list  term.List
}

func (d *daily) Signals() []*feed.Signal { return []*feed.Signal{d.arcade.BoardsChanged()} }

func (d *daily) Init() tea.Cmd {
	return tea.Batch(d.timer.at(domain.NextMidnight(d.now)), d.await(func() (tea.Msg, error) { return d.visit.Today() }))
}

func (d *daily) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case term.Key:
		return d.key(msg)
	case tickMsg:
		return d.Init()
	case service.Today:
		d.today = msg
	}
	return nil
}

func (d *daily) key(key term.Key) tea.Cmd {
	switch {
	case term.IsBack(key):
		return d.pop()
	case d.list.Choose(key, len(d.games)):
		if run := d.today.Attempts[d.board().Game]; run.ID != "" {
			return d.openReplay(run.ID)
		}
		return d.play(service.Request{Game: d.board().Game, Mode: engine.Daily})
	case key.Letter() == 'c':
		d.copy(d.today.Card)
	case key.Letter() == 'b':
		return d.push(&boards{session: d.session, board: d.board()})
	}
	return nil
}

func (d *daily) board() domain.Board {
	return service.BoardOf(d.games[d.list.Cursor].Name, engine.Daily)
}

func (d *daily) Draw(c *term.Canvas) {
	const width = 40
	term.Header(c, "Daily · "+string(domain.DayOf(d.now)), "Streak: "+phrase.Count(d.today.Streak, "day", "days"))
	x, y, cardWidth, height, gap := (c.Width-width)/2, 1, width, 8, 0
	if !term.Narrow(c) {
		x, y, cardWidth, height, gap = 0, 2, c.Width, 10, 1
		term.Panel(c, width, y, width, height, "Today's "+boardTitle(d.board()))
		d.drawStandings(c, width+1, y+1, width-2, height-2, d.board())
	}
	d.drawGames(c, x, y, width, height)

	var card []term.Line
	for line := range strings.Lines(d.today.Card) {
		card = append(card, term.Paragraph(term.Plain, strings.TrimSuffix(line, "\n"), cardWidth-2)...)
	}
	// The card has no box, so that selecting it with a mouse takes only its text.
	y += height + gap
	c.Text(x+1, y, term.Dim, "Your share card; it spoils nothing:")
	y += 1 + gap
	if rows := term.BodyEnd(c) - y; len(card) > rows {
		card = append(card[:rows-1], term.Say(term.Dim, "… c copies all of it"))
	}
	term.DrawLines(c, x+1, y, cardWidth-2, card)

	action := "Enter play"
	if d.today.Attempts[d.board().Game].ID != "" {
		action = "Enter replay"
	} else if slices.Contains(d.today.Held, d.board().Game) {
		action = "Enter go on"
	}
	term.Keys(c, "↑↓ choose", action, "c copy card", "b board", "? rules", "q back")
}

func (d *daily) drawGames(c *term.Canvas, x, y, width, height int) {
	term.Panel(c, x, y, width, height, "One try each")
	c.Text(x+3, y+height-2, term.Dim, "New ones come at midnight UTC.")
	if d.player.Guest {
		c.Text(x+3, y+height-3, term.Warn, "Guests play them unranked.")
	}
	rows := height - 4
	if len(d.games) < rows {
		y++
	}
	from, to := d.list.Window(len(d.games), rows)
	for i := from; i < to; i++ {
		row := y + 1 + i - from
		main, lesser := term.Row(c, x+1, row, width-2, i == d.list.Cursor)
		c.Text(x+3, row, main, term.Clip(term.Numbered(i, d.games[i].Title), width-20))
		switch run, claimed := d.today.Attempts[d.games[i].Name]; {
		case run.ID != "":
			c.Right(x+width-2, row, main, fmt.Sprintf("✓ scored %d", run.Score))
		case slices.Contains(d.today.Held, d.games[i].Name):
			c.Right(x+width-2, row, main, "to finish")
		case claimed:
			c.Right(x+width-2, row, lesser, "taken")
		default:
			c.Right(x+width-2, row, lesser, "to play")
		}
	}
	term.Arrows(c, x+width-1, y+1, rows, from > 0, to < len(d.games))
}

func (d *daily) Help() term.Help {
	help := rules(d.games[d.list.Cursor], engine.Daily)
	help.Text = append(help.Text, "", "Everyone gets the same daily. Your one attempt is used when it starts, even if you then quit. If you are cut off, it waits for you.")
	return help
}
