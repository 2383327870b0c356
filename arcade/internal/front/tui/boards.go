package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
)

// boards browses every leaderboard, live.
type boards struct {
	still
	*session
	board domain.Board
	list  ui.List
}

func (b *boards) Signals() []*feed.Signal { return []*feed.Signal{b.arcade.BoardsChanged()} }

func (b *boards) Init() tea.Cmd { return b.timer.at(domain.NextMidnight(b.now)) }

func rankedModes(def *game.Definition) (names []string) {
	for _, mode := range def.Modes {
		if mode.Ranked {
			names = append(names, mode.Name)
		}
	}
	return names
}

func (b *boards) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case terminal.Key:
		return b.key(msg)
	case tickMsg:
		return b.Init()
	}
	return nil
}

func (b *boards) key(key terminal.Key) tea.Cmd {
	before, picked := b.board, ui.Digit(key, len(b.arcade.Games))
	switch letter := key.Letter(); {
	case ui.IsBack(key):
		return b.pop()
	case b.list.Key(key, b.arcade.BoardSize(b.board)):
	case ui.Sideways(key) != 0:
		b.turn(ui.Sideways(key))
	case picked >= 0:
		b.board.Game, b.board.Mode = b.arcade.Games[picked].Name, b.arcade.Games[picked].Featured
	case key.Code == terminal.Tab || letter == 't':
		periods := domain.Periods()
		b.board.Period = periods[ui.Cycle(slices.Index(periods, b.board.Period), 1, len(periods))]
	case letter == 'o':
		b.board.Bots = !b.board.Bots
	case letter == 'm':
		if mine := b.visit.Standing(b.board); mine.Rank > 0 {
			b.list.Cursor = mine.Rank - 1
		} else {
			b.say(canvas.Warn, "You are not on this board yet.")
		}
	case key.Code == terminal.Enter || letter == 'c':
		return b.openEntry(letter == 'c')
	}
	if b.board != before {
		b.list = ui.List{}
	}
	return nil
}

// turn goes through every mode of every game.
func (b *boards) turn(by int) {
	var all []domain.Board
	for _, def := range b.arcade.Games {
		for _, mode := range rankedModes(def) {
			all = append(all, domain.Board{Game: def.Name, Mode: mode, Period: b.board.Period, Bots: b.board.Bots})
		}
	}
	b.board = all[ui.Cycle(slices.Index(all, b.board), by, len(all))]
}

func (b *boards) openEntry(challenge bool) tea.Cmd {
	switch entries := b.arcade.Entries(b.board, b.list.Cursor, 1); {
	case len(entries) == 0:
	case entries[0].Run == "":
		b.say(canvas.Warn, "A rating has no replay; your own duels are in your history.")
	case challenge:
		return b.play(service.Request{Challenge: entries[0].Run})
	default:
		return b.openReplay(entries[0].Run)
	}
	return nil
}

func (b *boards) Draw(c *canvas.Canvas) {
	size := b.arcade.BoardSize(b.board)
	who := phrase.Count(size, "player", "players")
	if b.board.Bots {
		who = phrase.Count(size, "bot", "bots")
	}
	ui.Header(c, "Leaderboards", who)
	b.drawTabs(c)

	const top = 4
	height := ui.BodyEnd(c) - top - 1
	c.Box(0, top-1, c.Width, height+2, canvas.Dim)
	if size == 0 {
		c.Center(top+height/2-1, canvas.Dim, "No scores yet. Be the first!")
	}
	// Whoever is below the first page keeps their neighbourhood in sight.
	if around := b.around(b.board); len(around) > 0 && around[len(around)-1].Rank > height {
		height -= len(around) + 1
		c.Fill(2, top+height, c.Width-4, 1, canvas.Dim, '╌')
		for i, entry := range around {
			b.drawEntry(c, 1, top+height+1+i, c.Width-2, entry, false)
		}
	}
	from, to := b.list.Window(size, height)
	for i, entry := range b.arcade.Entries(b.board, from, to-from) {
		b.drawEntry(c, 1, top+i, c.Width-2, entry, from+i == b.list.Cursor)
	}
	ui.Keys(c, "←→ board", "Tab period", "o bots", "m me", "Enter replay", "c challenge", "q back")
}

func (b *boards) drawTabs(c *canvas.Canvas) {
	const periodsWidth, kindsWidth = 28, 14
	drawPeriods := func(x, y int) {
		ui.Tabs(c, x, y, periodsWidth, slices.Index(domain.Periods(), b.board.Period), "all time", "this week", "today")
	}
	if ui.Narrow(c) {
		c.Center(1, canvas.Accent, "◄ "+boardTitle(b.board)+" ►")
		drawPeriods((c.Width-periodsWidth)/2, 2)
		return
	}
	var titles []string
	for i, def := range b.arcade.Games {
		titles = append(titles, strings.Join(strings.Fields(ui.Numbered(i, def.Title)), " "))
	}
	current := slices.IndexFunc(b.arcade.Games, func(def *game.Definition) bool { return def.Name == b.board.Game })
	ui.Tabs(c, 0, 1, c.Width-periodsWidth-1, current, titles...)
	drawPeriods(c.Width-periodsWidth, 1)
	modes := rankedModes(b.arcade.Games[current])
	ui.Tabs(c, 0, 2, c.Width-kindsWidth-1, slices.Index(modes, b.board.Mode), modes...)
	ui.Tabs(c, c.Width-kindsWidth, 2, kindsWidth, slices.Index([]bool{false, true}, b.board.Bots), "people", "bots")
}

func (b *boards) Help() ui.Help {
	return ui.Help{Title: "Leaderboards", Text: []string{
		"A board holds each player's best run: the higher score first, then the shorter time, then the earlier run. Days and weeks are in UTC, and weeks start on Monday.",
		"",
		"A duel board holds Elo ratings. Programs, and runs answered faster than people can, go on the bots' boards.",
		"",
		"Enter replays a run; c plays its seed against its ghost.",
	}}
}
