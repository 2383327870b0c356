package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// boards browses every leaderboard, live.
type boards struct {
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

func (b *boards) Help() term.Help {
	return term.Help{Title: "Leaderboards", Text: []string{
		"A board holds each player's best run: the higher score first, then the shorter time, then the earlier run. Days and weeks are in UTC, and weeks start on Monday.",
		"",
		"A duel board holds Elo ratings. Programs, and runs answered faster than people can, go on the bots' boards.",
		"",
		"← and → go through every mode of every game, and 1 to 9 jump to a game. Enter replays a run; c plays its seed against its ghost.",
	}}
}
