package tui

import (
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// boards browses every leaderboard, live.
type boards struct {
	ui.Base
	*app
	board domain.Board
	list  ui.List
}

func newBoards(a *app, board domain.Board) *boards { return &boards{app: a, board: board} }

func (b *boards) Signals() []*feed.Signal { return []*feed.Signal{&b.hall.Club.Boards().Changed} }

func (b *boards) Update() { b.WakeAt(domain.NextMidnight(b.Now)) }

func (b *boards) gameIndex() int {
	return slices.IndexFunc(b.hall.Games, func(game play.Game) bool { return game.Name == b.board.Game })
}

func rankedModes(game play.Game) (names []string) {
	for _, mode := range game.Modes {
		if mode.Ranked {
			names = append(names, mode.Name)
		}
	}
	return names
}

func (b *boards) Key(key terminal.Key) {
	index, before := b.hall.Club.Boards(), b.board
	switch letter := key.Letter(); {
	case ui.IsBack(key):
		b.Pop()
	case b.list.Key(key, index.Size(b.board)):
	case ui.Sideways(key) != 0:
		b.turn(ui.Sideways(key))
	case letter >= '1' && int(letter-'1') < len(b.hall.Games):
		game := b.hall.Games[letter-'1']
		b.board.Game, b.board.Mode = game.Name, game.Featured
	case key.Code == terminal.Tab || letter == 't':
		periods := domain.Periods()
		b.board.Period = periods[ui.Cycle(slices.Index(periods, b.board.Period), 1, len(periods))]
	case letter == 'o':
		b.board.Bots = !b.board.Bots
	case letter == 'm':
		if mine, found := index.Find(b.board, b.Player.ID); found {
			b.list.Cursor = mine.Rank - 1
		} else {
			b.Flash(canvas.Warn, "You are not on this board yet.")
		}
	case key.Code == terminal.Enter || letter == 'c':
		b.openEntry(letter == 'c')
	}
	if b.board != before {
		b.list = ui.List{}
	}
}

// turn goes through every mode of every game.
func (b *boards) turn(by int) {
	var all []domain.Board
	for _, game := range b.hall.Games {
		for _, mode := range rankedModes(game) {
			all = append(all, domain.Board{Game: game.Name, Mode: mode, Period: b.board.Period, Bots: b.board.Bots})
		}
	}
	b.board = all[ui.Cycle(slices.Index(all, b.board), by, len(all))]
}

func (b *boards) openEntry(challenge bool) {
	switch entries := b.hall.Club.Boards().Page(b.board, b.list.Cursor, 1); {
	case len(entries) == 0:
	case entries[0].Run == "":
		b.Flash(canvas.Warn, "A rating has no replay; your own duels are in your history.")
	case challenge:
		b.push(hall.Opening{Challenge: entries[0].Run})
	default:
		b.push(hall.Opening{Replay: entries[0].Run})
	}
}

func (b *boards) Draw(c *canvas.Canvas) {
	index := b.hall.Club.Boards()
	size := index.Size(b.board)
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
	for i, entry := range index.Page(b.board, from, to-from) {
		b.drawEntry(c, 1, top+i, c.Width-2, entry, from+i == b.list.Cursor)
	}
	ui.Keys(c, "←→ board", "Tab period", "o bots", "m me", "Enter replay", "c challenge", "q back")
}

func (b *boards) drawTabs(c *canvas.Canvas) {
	period := slices.Index(domain.Periods(), b.board.Period)
	if ui.Narrow(c) {
		c.Center(1, canvas.Accent, "◄ "+boardTitle(b.board)+" ►")
		ui.Tabs(c, (c.Width-28)/2, 2, period, "all time", "this week", "today")
		return
	}
	var titles []string
	for i, game := range b.hall.Games {
		titles = append(titles, fmt.Sprintf("%d %s", i+1, game.Title))
	}
	ui.Tabs(c, 0, 1, b.gameIndex(), titles...)
	ui.Tabs(c, c.Width-28, 1, period, "all time", "this week", "today")
	modes := rankedModes(b.hall.Games[b.gameIndex()])
	ui.Tabs(c, 0, 2, slices.Index(modes, b.board.Mode), modes...)
	audience := 0
	if b.board.Bots {
		audience = 1
	}
	ui.Tabs(c, c.Width-14, 2, audience, "people", "bots")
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
