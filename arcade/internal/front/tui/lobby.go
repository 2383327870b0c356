package tui

import (
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine"
)

// lobby is the first screen: a menu, a board, and who else is here.
type lobby struct {
	ui.Base
	*app
	items []item
	list  ui.List
	// news is what has happened to the player since their last visit.
	news   string
	today  domain.Dailies
	loaded bool
}

// item is a line of the menu: a game and its modes, or something to open.
type item struct {
	key          rune
	title, blurb string
	open         func()

	game  *play.Game
	modes []engine.Mode
	mode  int
}

func newLobby(a *app) *lobby { return &lobby{app: a} }

// furnish waits until the lobby is seen, which a session that goes straight into a game may never do.
func (l *lobby) furnish() {
	for i := range l.hall.Games {
		game := &l.hall.Games[i]
		modes := slices.DeleteFunc(slices.Clone(game.Modes), func(mode engine.Mode) bool { return mode.Shared || mode.Name == engine.Daily })
		featured := slices.IndexFunc(modes, func(mode engine.Mode) bool { return mode.Name == game.Featured })
		l.items = append(l.items, item{key: rune('1' + i), title: game.Title, game: game, modes: modes, mode: featured})
	}
	add := func(key rune, title, blurb string, open func() ui.Screen) {
		l.items = append(l.items, item{key: key, title: title, blurb: blurb, open: func() { l.Push(open()) }})
	}
	add('d', "Daily", "One try a day, the same for all", func() ui.Screen { l.loaded = false; return &daily{app: l.app} })
	add('v', "Duel", "Versus a friend, a stranger or a bot", func() ui.Screen { return &duelMenu{app: l.app} })
	l.items = append(l.items, item{key: 'a', title: "Arena", blurb: "Up to 16 snakes on one field", open: func() { l.push(hall.Opening{Arena: true}) }})
	if !l.hall.Local() {
		add('w', "Watch", "See a game as it is played", func() ui.Screen { return &liveList{app: l.app} })
	}
	add('b', "Leaderboards", "All time, this week and today", func() ui.Screen { return newBoards(l.app, l.board()) })
	add('h', "History", "Your runs, and their replays", func() ui.Screen { return newHistory(l.app) })
	add('p', "Profile", "Bests, name, keys and settings", func() ui.Screen { return newProfile(l.app) })
	for _, game := range l.hall.Games {
		if tool := l.cabinets[game.Name].Tool; tool.Key != 0 {
			add(tool.Key, tool.Title, tool.Blurb, func() ui.Screen { return tool.Open(l.Session) })
		}
	}
	l.Do(l.readNews)
}

func (l *lobby) readNews() func() {
	ctx, account := l.Visit.Context(), l.Visit.Account
	overtakes, err := account.Overtaken(ctx)
	if err != nil || len(overtakes) == 0 {
		return func() {}
	}
	_ = account.RememberRanks(ctx) // at worst the player hears the same news twice
	first := overtakes[0]
	return func() {
		l.news = fmt.Sprintf("You were overtaken by %s: #%d → #%d in %s", first.By, first.From, first.To, boardTitle(first.Board))
	}
}

func (l *lobby) Signals() []*feed.Signal {
	return []*feed.Signal{&l.hall.Floor.Changed, &l.hall.Club.Boards().Changed}
}

func (l *lobby) Update() {
	if l.items == nil {
		l.furnish()
	}
	l.WakeAt(domain.NextMidnight(l.Now))
	if day := domain.DayOf(l.Now); !l.loaded || day != l.today.Day {
		l.loaded, l.today.Day = true, day
		l.Do(func() func() {
			today, err := l.Visit.Account.Dailies(l.Visit.Context())
			return func() {
				if err == nil && today.Day == l.today.Day {
					l.today = today
				}
			}
		})
	}
}

func (l *lobby) Key(key terminal.Key) {
	selected := &l.items[l.list.Cursor]
	shortcut := slices.IndexFunc(l.items, func(item item) bool { return item.key == key.Letter() })
	switch {
	case key.Letter() == 'q':
		l.Pop()
	case shortcut >= 0:
		l.choose(&l.items[shortcut])
		if l.items[shortcut].game != nil {
			l.list.Cursor = shortcut
		}
	case key.Code == terminal.Enter || key.Rune == ' ':
		l.choose(selected)
	case l.list.Key(key, len(l.items)):
	case selected.game != nil:
		selected.mode = ui.Cycle(selected.mode, ui.Sideways(key), len(selected.modes))
	}
}

func (l *lobby) choose(chosen *item) {
	l.news = ""
	if chosen.game == nil {
		chosen.open()
		return
	}
	choice := hall.Choice{Game: chosen.game.Name, Mode: chosen.modes[chosen.mode].Name}
	start := func(choice hall.Choice) { l.push(hall.Opening{Solo: &choice}) }
	if prepare := l.cabinets[choice.Game].Prepare; prepare != nil {
		if screen := prepare(l.Session, choice, start); screen != nil {
			l.Push(screen)
			return
		}
	}
	start(choice)
}

// board is the one that the lobby features: the chosen game's, or the first's.
func (l *lobby) board() domain.Board {
	chosen := l.items[l.list.Cursor]
	if chosen.game == nil {
		chosen = l.items[0]
	}
	mode := chosen.game.Featured
	if chosen.modes[chosen.mode].Ranked {
		mode = chosen.modes[chosen.mode].Name
	}
	return boardOf(chosen.game.Name, mode, false)
}

func (l *lobby) Help() ui.Help {
	if chosen := l.items[l.list.Cursor]; chosen.game != nil {
		return l.rules(*chosen.game, chosen.modes[chosen.mode].Name)
	}
	return ui.Help{Title: l.hall.Name, Text: []string{
		"Press the key beside a line, or choose with ↑↓ and Enter. On a game, ←→ changes the mode and ? shows its rules.",
		"",
		"There is no sign-up: your SSH key is who you are. Without one you are a guest until you leave.",
		"",
		"Everything also works as a command, and with a screen reader:",
		"",
		l.hall.Command("help", false),
	}}
}

func (l *lobby) Draw(c *canvas.Canvas) {
	if ui.Narrow(c) || c.Height < ui.Full.Height {
		l.drawCompact(c)
	} else {
		l.drawFull(c)
	}
	ui.Keys(c, "↑↓ choose", "←→ mode", "Enter go", "? rules", "q quit")
}
