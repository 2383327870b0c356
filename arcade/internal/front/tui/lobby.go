package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
	"example.com/arcade/engine"
)

// lobby is the first screen: a menu, a board, and who else is here.
type lobby struct {
	still
	*session
	items []item
	list  ui.List
	// news is what has happened to the player since their last visit.
	news  string
	today domain.Dailies
}

// item is a line of the menu: a game and its modes, or something to open.
type item struct {
	// key is 0 if the item has no shortcut.
	key          rune
	title, blurb string
	open         func() tea.Cmd

	game  *game.Definition
	modes []engine.Mode
	mode  int
}

// Init makes the menu only once the lobby is seen, which a session that goes
// straight into a game may never do.
func (l *lobby) Init() tea.Cmd {
	if l.items != nil {
		return l.loadDailies()
	}
	l.makeMenu()
	// Neither this nor the dailies is worth an error in the lobby.
	return tea.Batch(l.loadDailies(), l.load(func() (tea.Msg, error) {
		overtakes, _ := l.visit.Overtaken()
		return overtakes, nil
	}))
}

func (l *lobby) loadDailies() tea.Cmd {
	return tea.Batch(l.timer.at(domain.NextMidnight(l.now)), l.load(func() (tea.Msg, error) {
		today, _ := l.visit.Dailies()
		return today, nil
	}))
}

func (l *lobby) makeMenu() {
	games := l.arcade.Games
	for i, def := range games {
		modes := slices.DeleteFunc(slices.Clone(def.Modes), func(mode engine.Mode) bool { return mode.Shared || mode.Name == engine.Daily })
		featured := slices.IndexFunc(modes, func(mode engine.Mode) bool { return mode.Name == def.Featured })
		if l.items = append(l.items, item{title: def.Title, game: def, modes: modes, mode: featured}); i < 9 {
			l.items[i].key = rune('1' + i)
		}
	}
	add := func(key rune, title, blurb string, open func() screen) {
		if strings.ContainsRune("qjk? ", key) || slices.ContainsFunc(l.items, func(other item) bool { return other.key == key }) {
			key = 0
		}
		l.items = append(l.items, item{key: key, title: title, blurb: blurb, open: func() tea.Cmd { return l.push(open()) }})
	}
	if dailies := game.With(games, engine.Daily); len(dailies) > 0 {
		add('d', "Daily", "One try a day, the same for all", func() screen { return &daily{session: l.session, games: dailies} })
	}
	if duels := game.With(games, engine.Duel); len(duels) > 0 {
		add('v', "Duel", "Versus a friend, a stranger or a bot", func() screen { return &duelMenu{session: l.session, games: duels} })
	}
	if arenas := game.With(games, engine.Arena); len(arenas) > 0 {
		mode, _ := arenas[0].Mode(engine.Arena)
		l.items = append(l.items, item{key: 'a', title: "Arena", blurb: arenas[0].Title + ": " + strings.ToLower(mode.Summary),
			open: func() tea.Cmd { return l.start(arenas[0], engine.Arena) }})
	}
	if !l.arcade.Local() {
		add('w', "Watch", "See a game as it is played", func() screen { return &liveList{session: l.session} })
	}
	add('b', "Leaderboards", "All time, this week and today", func() screen { return &boards{session: l.session, board: l.board()} })
	add('h', "History", "Your runs, and their replays", func() screen { return &history{session: l.session} })
	add('p', "Profile", "Bests, name, keys and settings", func() screen { return newProfile(l.session) })
	for _, def := range games {
		for _, t := range def.Screen.Tools {
			add(t.Key, t.Help.Title, t.Blurb, func() screen { return &tool{session: l.session, Page: t.Open(), about: t.Help} })
		}
	}
}

func (l *lobby) Signals() []*feed.Signal {
	return []*feed.Signal{&l.arcade.PresenceChanged, l.arcade.BoardsChanged()}
}

func (l *lobby) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case terminal.Key:
		return l.key(msg)
	case tickMsg:
		return l.loadDailies()
	case domain.Dailies:
		l.today = msg
	case []domain.Overtake:
		if len(msg) > 0 {
			l.news = fmt.Sprintf("You were overtaken by %s: #%d → #%d in %s", msg[0].By, msg[0].From, msg[0].To, boardTitle(msg[0].Board))
			return l.load(func() (tea.Msg, error) {
				l.visit.MarkOvertakesTold()
				return nil, nil
			})
		}
	}
	return nil
}

func (l *lobby) key(key terminal.Key) tea.Cmd {
	selected := &l.items[l.list.Cursor]
	shortcut := slices.IndexFunc(l.items, func(item item) bool { return item.key != 0 && item.key == key.Letter() })
	switch {
	case key.Letter() == 'q':
		return l.pop()
	case shortcut >= 0:
		if l.items[shortcut].game != nil {
			l.list.Cursor = shortcut
		}
		return l.choose(l.items[shortcut])
	case key.Code == terminal.Enter || key.Rune == ' ':
		return l.choose(*selected)
	case l.list.Key(key, len(l.items)):
	case selected.game != nil:
		selected.mode = ui.Cycle(selected.mode, ui.Sideways(key), len(selected.modes))
	}
	return nil
}

func (l *lobby) choose(chosen item) tea.Cmd {
	if l.news = ""; chosen.game == nil {
		return chosen.open()
	}
	return l.start(chosen.game, chosen.modes[chosen.mode].Name)
}

// board is the one that the lobby features: the chosen game's, or the first's.
func (l *lobby) board() domain.Board {
	chosen := l.items[l.list.Cursor]
	if chosen.game == nil {
		chosen = l.items[0]
	}
	return service.BoardFor(chosen.game, domain.Run{Mode: chosen.modes[chosen.mode].Name})
}

func (l *lobby) Help() ui.Help {
	if chosen := l.items[l.list.Cursor]; chosen.game != nil {
		return rules(chosen.game, chosen.modes[chosen.mode].Name)
	}
	return ui.Help{Title: l.arcade.Name, Text: []string{
		"Press the key beside a line, or choose with ↑↓ and Enter. On a game, ←→ changes the mode and ? shows its rules.",
		"",
		"There is no sign-up: your SSH key is who you are. Without one you are a guest until you leave.",
		"",
		"Everything also works as a command, and with a screen reader:",
		"",
		l.arcade.Command("help", false),
	}}
}
