package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

const noScores = "No scores yet. Be the first!"

// boards browses every leaderboard, live.
type boards struct {
	baseScreen
	*session
	board domain.Board
	list  term.List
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
	case term.Key:
		return b.key(msg)
	case tickMsg:
		return b.Init()
	}
	return nil
}

func (b *boards) key(key term.Key) tea.Cmd {
	before, picked := b.board, term.Digit(key, len(b.arcade.Games))
	switch letter := key.Letter(); {
	case term.IsBack(key):
		return b.pop()
	case b.list.Key(key, b.arcade.BoardSize(b.board)):
	case term.Sideways(key) != 0:
		b.turn(term.Sideways(key))
	case picked >= 0:
		b.board.Game, b.board.Mode = b.arcade.Games[picked].Name, b.arcade.Games[picked].Featured
	case key.Code == term.Tab || letter == 't':
		periods := domain.Periods()
		b.board.Period = periods[term.Cycle(slices.Index(periods, b.board.Period), 1, len(periods))]
	case letter == 'o':
		b.board.Bots = !b.board.Bots
	case letter == 'm':
		if mine := b.visit.Standing(b.board); mine.Rank > 0 {
			b.list.Cursor = mine.Rank - 1
		} else {
			b.say(term.Warn, "You are not on this board yet.")
		}
	case key.Code == term.Enter || letter == 'c':
		return b.openEntry(letter == 'c')
	}
	if b.board != before {
		b.list = term.List{}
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
	b.board = all[term.Cycle(slices.Index(all, b.board), by, len(all))]
}

func (b *boards) openEntry(challenge bool) tea.Cmd {
	switch entries := b.arcade.Entries(b.board, b.list.Cursor, 1); {
	case len(entries) == 0:
	case entries[0].Run == "":
		b.say(term.Warn, "A rating has no replay; your own duels are in your history.")
	case challenge:
		return b.play(service.Request{Challenge: entries[0].Run})
	default:
		return b.openReplay(entries[0].Run)
	}
	return nil
}

func (b *boards) Draw(c *term.Canvas) {
	size := b.arcade.BoardSize(b.board)
	who := phrase.Count(size, "player", "players")
	if b.board.Bots {
		who = phrase.Count(size, "bot", "bots")
	}
	term.Header(c, "Leaderboards", who)
	b.drawTabs(c)

	const top = 4
	height := term.BodyEnd(c) - top - 1
	c.Box(0, top-1, c.Width, height+2, term.Dim)
	if size == 0 {
		c.Center(top+height/2-1, term.Dim, noScores)
	}
	// Whoever is below the first page keeps their neighbourhood in sight.
	if around := b.around(b.board); len(around) > 0 && around[len(around)-1].Rank > height {
		height -= len(around) + 1
		c.Fill(2, top+height, c.Width-4, 1, term.Dim, '╌')
		for i, entry := range around {
			b.drawEntry(c, 1, top+height+1+i, c.Width-2, entry, false)
		}
	}
	from, to := b.list.Window(size, height)
	for i, entry := range b.arcade.Entries(b.board, from, to-from) {
		b.drawEntry(c, 1, top+i, c.Width-2, entry, from+i == b.list.Cursor)
	}
	term.Keys(c, "←→ board", "Tab period", "o bots", "m me", "Enter replay", "c challenge", "q back")
}

func (b *boards) drawTabs(c *term.Canvas) {
	const periodsWidth, kindsWidth = 28, 14
	drawPeriods := func(x, y int) {
		term.Tabs(c, x, y, periodsWidth, slices.Index(domain.Periods(), b.board.Period), "all time", "this week", "today")
	}
	if term.Narrow(c) {
		c.Center(1, term.Accent, "◄ "+boardTitle(b.board)+" ►")
		drawPeriods((c.Width-periodsWidth)/2, 2)
		return
	}
	var titles []string
	for i, def := range b.arcade.Games {
		titles = append(titles, strings.Join(strings.Fields(term.Numbered(i, def.Title)), " "))
	}
	current := slices.IndexFunc(b.arcade.Games, func(def *game.Definition) bool { return def.Name == b.board.Game })
	term.Tabs(c, 0, 1, c.Width-periodsWidth-1, current, titles...)
	drawPeriods(c.Width-periodsWidth, 1)
	modes := rankedModes(b.arcade.Games[current])
	term.Tabs(c, 0, 2, c.Width-kindsWidth-1, slices.Index(modes, b.board.Mode), modes...)
	term.Tabs(c, c.Width-kindsWidth, 2, kindsWidth, slices.Index([]bool{false, true}, b.board.Bots), "people", "bots")
}

func (b *boards) Help() term.Help {
	return term.Help{Title: "Leaderboards", Text: []string{
		"A board holds each player's best run: the higher score first, then the shorter time, then the earlier run. Days and weeks are in UTC, and weeks start on Monday.",
		"",
		"A duel board holds Elo ratings. Programs, and runs answered faster than people can, go on the bots' boards.",
		"",
		"Enter replays a run; c plays its seed against its ghost.",
	}}
}

// roomyEntry is the width from which an entry also shows its time and date.
const roomyEntry = 60

func (s *session) drawEntry(c *term.Canvas, x, y, width int, entry domain.Entry, selected bool) {
	main, lesser := term.Row(c, x, y, width, selected)
	end, mine := x+width-1, entry.Player == s.player.ID
	if mine && !selected {
		main = term.Good
	}
	if width >= roomyEntry {
		c.Right(end, y, lesser, entry.At.UTC().Format(time.DateOnly))
		if entry.Run != "" {
			c.Right(end-13, y, lesser, phrase.Minutes(entry.Elapsed))
		}
		end -= 22
	}
	start, score := c.Text(x+1, y, lesser, fmt.Sprintf("%4d", entry.Rank))+2, fmt.Sprintf("%5s", fmt.Sprint(" ", entry.Score))
	after := c.Text(start, y, main, term.Clip(entry.Name, end-start-len(" (you)")-len(score)))
	if mine {
		c.Text(after+1, y, lesser, "(you)")
	}
	c.Right(end, y, main, score)
}

// around is the player's entry between its neighbours; nil if they have none.
func (s *session) around(board domain.Board) []domain.Entry {
	mine := s.visit.Standing(board)
	if mine.Rank == 0 {
		return nil
	}
	return s.arcade.Entries(board, max(0, mine.Rank-2), 3)
}

// drawStandings shows the top of a board and, if they are further down, the player.
func (s *session) drawStandings(c *term.Canvas, x, y, width, height int, board domain.Board) {
	entries := s.arcade.Entries(board, 0, height)
	if len(entries) == 0 {
		c.Text(x+(width-len(noScores))/2, y+height/2, term.Dim, noScores)
		return
	}
	if mine := s.visit.Standing(board); mine.Rank > height && len(entries) == height {
		entries = entries[:height-2]
		c.Text(x+4, y+height-2, term.Dim, "…")
		s.drawEntry(c, x, y+height-1, width, mine.Entry, false)
	}
	for i, entry := range entries {
		s.drawEntry(c, x, y+i, width, entry, false)
	}
}
