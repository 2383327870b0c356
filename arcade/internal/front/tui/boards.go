package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// boards browses every leaderboard: of the present, live, or of any earlier day or week.
type boards struct {
	*session
	board domain.Board
	list  term.List
	// league, if set, narrows the boards to its members.
	league domain.League

	// read has the boards on show that are not in memory. changed is when any board last did.
	read    map[boardKey]boardRead
	reading bool
	changed time.Time
}

func (b *boards) Signals() []*feed.Signal { return []*feed.Signal{b.arcade.BoardsChanged()} }

func (b *boards) Init() tea.Cmd {
	b.reading, b.changed = false, b.now
	return b.readNext()
}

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
		if cmd := b.key(msg); cmd != nil || b.top() != b {
			return cmd
		}
	case boardRead:
		b.read[msg.key], b.reading = msg, false
	case []domain.League:
		b.nextLeague(msg)
	case refreshMsg, tickMsg:
		b.changed = b.now.Add(time.Nanosecond) // a reading that began at this instant may have missed it
	}
	return b.readNext()
}

// nextLeague goes from everyone through each of the player's leagues.
func (b *boards) nextLeague(leagues []domain.League) {
	if len(leagues) == 0 {
		b.say(term.Warn, "You are in no league. "+b.askFor("l League")+" in the lobby to start or join one.")
	}
	choices := append([]domain.League{{}}, leagues...)
	current := slices.IndexFunc(choices, func(league domain.League) bool { return league.ID == b.league.ID })
	b.league, b.list = choices[term.Cycle(current, 1, len(choices))], term.List{}
}

// dateStep is -1 or 1 for the keys that go back and on in time, and otherwise 0.
func dateStep(key term.Key) int {
	switch key.Letter() {
	case '[', ',':
		return -1
	case ']', '.':
		return 1
	}
	return 0
}

func (b *boards) askDate() tea.Cmd {
	return b.ask("Date", "Any earlier day, written like "+string(b.calendar().DayOf(b.now))+". Tab then shows its week.", 20, func(typed string) tea.Cmd {
		day, err := b.arcade.ParseDay(typed)
		if b.failed(err) {
			return nil
		}
		if b.board.Date, b.list = day, (term.List{}); b.board.Period == domain.AllTime {
			b.board.Period = domain.Today
		}
		return b.pop()
	})
}

func (b *boards) key(key term.Key) tea.Cmd {
	before, picked := b.board, term.Digit(key, len(b.arcade.Games))
	switch letter := key.Letter(); {
	case term.IsBack(key):
		return b.pop()
	case b.list.Key(key, b.listed(b.board)):
	case term.Sideways(key) != 0:
		b.turn(term.Sideways(key))
	case picked >= 0:
		b.board.Game, b.board.Mode = b.arcade.Games[picked].Name, b.arcade.Games[picked].Featured
	case key.Code == term.Tab || letter == 't':
		periods := domain.Periods()
		b.board.Period = periods[term.Cycle(slices.Index(periods, b.board.Period), 1, len(periods))]
	case letter == 'o':
		b.board.Bots = !b.board.Bots
	case dateStep(key) < 0 || dateStep(key) > 0 && b.board.Past(b.calendar().DayOf(b.now)):
		b.board = b.board.Shifted(dateStep(key), b.calendar().DayOf(b.now))
	case letter == 'd':
		return b.askDate()
	case letter == 'l' && !b.arcade.Local():
		return b.await(func() (tea.Msg, error) { return b.visit.Leagues() })
	case letter == 'p' && !b.arcade.Local():
		if under := b.entries(b.board, b.list.Cursor, 1); len(under) > 0 {
			return b.openPlayer(under[0].Name)
		}
	case letter == 'm':
		if mine := b.mine(b.board); mine.Rank > 0 {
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
			all = append(all, domain.Board{Game: def.Name, Mode: mode, Period: b.board.Period, Bots: b.board.Bots, Date: b.board.Date})
		}
	}
	b.board = all[term.Cycle(slices.Index(all, b.board), by, len(all))]
}

func (b *boards) openEntry(challenge bool) tea.Cmd {
	switch entries := b.entries(b.board, b.list.Cursor, 1); {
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
		"A board holds each player's best run: the higher score first, then the shorter time, then the earlier run. Days and weeks are in " + b.calendar().ZoneWords() + ", and weeks start on Monday.",
		"",
		"A duel board holds Elo ratings. Programs, and runs answered faster than people can, go on the bots' boards.",
		"",
		"← and → go through every mode of every game, and 1 to 9 jump to a game. Enter replays a run; c plays its seed against its ghost; p opens its player; m finds you; o switches to the bots.",
		"",
		"[ and ] go to the day or the week before and after, and d to a date. l narrows the boards to each of your leagues in turn.",
	}}
}
