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

// lobby is the first screen: a menu, a board, and who else is here.
type lobby struct {
	baseScreen
	*session
	items []item
	list  term.List
	// news is what has happened to the player since their last visit.
	news     string
	newsRead bool
	today    domain.Dailies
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
	// held is set on an offer to go on with a run.
	held *domain.HeldRun
}

// Init makes the menu only once the lobby is seen, which a session that goes
// straight into a game may never do.
func (l *lobby) Init() tea.Cmd {
	if l.items == nil {
		l.makeMenu()
	}
	if l.newsRead {
		return tea.Batch(l.loadHeld(), l.loadDailies())
	}
	// Neither this nor the dailies is worth an error in the lobby.
	return tea.Batch(l.loadHeld(), l.loadDailies(), l.load(func() (tea.Msg, error) {
		overtakes, _ := l.visit.Overtaken()
		return overtakes, nil
	}))
}

func (l *lobby) loadDailies() tea.Cmd {
	return tea.Batch(l.timer.at(domain.NextMidnight(l.now)), l.load(func() (tea.Msg, error) {
		if today, err := l.visit.Dailies(); err == nil {
			return today, nil
		}
		return nil, nil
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
		if strings.ContainsRune("qjk? ", key) || key == resumeKey || slices.ContainsFunc(l.items, func(other item) bool { return other.key == key }) {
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
			add(t.Key, t.Help.Title, t.Blurb, func() screen { return newTool(l.session, def, t) })
		}
	}
}

func (l *lobby) Signals() []*feed.Signal {
	return []*feed.Signal{&l.arcade.PresenceChanged, l.arcade.BoardsChanged()}
}

func (l *lobby) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case term.Key:
		return l.key(msg)
	case tickMsg:
		return l.loadDailies()
	case heldMsg:
		return l.offer(msg)
	case domain.Dailies:
		l.today = msg
	case []domain.Overtake:
		if l.newsRead = true; len(msg) > 0 {
			l.news = fmt.Sprintf("You were overtaken by %s: #%d → #%d in %s", msg[0].By, msg[0].From, msg[0].To, boardTitle(msg[0].Board))
			return l.load(func() (tea.Msg, error) {
				l.visit.MarkOvertakesTold()
				return nil, nil
			})
		}
	}
	return nil
}

func (l *lobby) key(key term.Key) tea.Cmd {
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
	case key.Code == term.Enter || key.Rune == ' ':
		return l.choose(*selected)
	case l.list.Key(key, len(l.items)):
	case selected.game != nil:
		selected.mode = term.Cycle(selected.mode, term.Sideways(key), len(selected.modes))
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
		chosen = l.items[slices.IndexFunc(l.items, func(item item) bool { return item.game != nil })]
	}
	return service.BoardFor(chosen.game, domain.Run{Mode: chosen.modes[chosen.mode].Name})
}

func (l *lobby) Help() term.Help {
	if chosen := l.items[l.list.Cursor]; chosen.game != nil {
		return rules(chosen.game, chosen.modes[chosen.mode].Name)
	}
	return term.Help{Title: l.arcade.Name, Text: []string{
		"Press the key beside a line, or choose with ↑↓ and Enter. On a game, ←→ changes the mode and ? shows its rules.",
		"",
		"There is no sign-up: your SSH key is who you are. Without one you are a guest until you leave.",
		"",
		"Everything also works as a command, and with a screen reader:",
		"",
		l.arcade.Command("help", false),
	}}
}

func (l *lobby) Draw(c *term.Canvas) {
	if term.Narrow(c) || c.Height < term.Full.Height {
		l.drawCompact(c)
	} else {
		l.drawFull(c)
	}
	term.Keys(c, "↑↓ choose", "←→ mode", "Enter go", "? rules", "q quit")
}

func (l *lobby) drawFull(c *term.Canvas) {
	const top, half = 5, 39
	term.Big(c, c.Width/2, 0, c.Width-2, term.Accent, l.arcade.Name)
	l.greeting().Center(c, 3)

	term.Panel(c, 0, top, half+1, 17, "Play")
	l.drawMenu(c, 1, top+1, half-1, 15)

	board := l.board()
	term.Panel(c, half+1, top, half+1, 9, boardTitle(board))
	l.drawStandings(c, half+2, top+1, half-1, 7, board)
	l.drawPresence(c, half+1, top+9, half+1, 8)
	term.CenterLines(c, 22, l.headline(c.Width)[:1])
}

func (l *lobby) drawCompact(c *term.Canvas) {
	const width = 40
	x := (c.Width - width) / 2
	here := ""
	if !l.arcade.Local() {
		here = fmt.Sprintf("%d here", l.arcade.Visitors())
	}
	term.Header(c, l.arcade.Name, here)
	l.greeting().Center(c, 1)
	headline := l.headline(c.Width)
	l.drawMenu(c, x, 3, width, min(len(l.items)+2, term.BodyEnd(c)-len(headline)-3))
	term.CenterLines(c, term.BodyEnd(c)-len(headline), headline)
}

func (l *lobby) greeting() term.Line {
	me := l.player
	line := term.Say(term.Plain, "Hello, ").And(term.Bold, me.Name).And(term.Plain, ". ")
	switch {
	case l.items[0].held != nil:
		return term.Say(term.Good, "Your run is waiting, "+me.Name+".")
	case l.arcade.Welcome != "":
		return line.And(term.Plain, l.arcade.Welcome)
	case me.Guest:
		return line.And(term.Dim, "No SSH key, so you are a guest.")
	}
	return line.And(term.Dim, "Press 1 to play.")
}

// drawMenu has the chosen item's blurb on its last row. It parts the items into
// groups if there is room to spare, and scrolls them if there is too little.
func (l *lobby) drawMenu(c *term.Canvas, x, y, width, height int) {
	chosen := l.items[l.list.Cursor]
	if chosen.game != nil {
		chosen.blurb = phrase.Capital(chosen.modes[chosen.mode].Summary)
	}
	c.Text(x+1, y+height-1, term.Dim, term.Clip(chosen.blurb, width-2))
	from, to := l.list.Window(len(l.items), height-1)
	top, spare := y, height-2-len(l.items)
	for i, item := range l.items[from:to] {
		if spare > 0 && i > 0 && ((item.game == nil) != (l.items[from+i-1].game == nil) || item.key == 'b') {
			y, spare = y+1, spare-1
		}
		selected := from+i == l.list.Cursor
		main, lesser := term.Row(c, x, y, width, selected)
		keyStyle := term.Accent
		if selected {
			keyStyle = main
		}
		aside := l.aside(item)
		c.Text(x+2, y, keyStyle, string(item.key))
		c.Text(x+5, y, main, term.Clip(item.title, width-11-term.Width(aside)))
		if selected && item.game != nil {
			c.Right(x+width-1, y, main, "◄ "+aside+" ►")
		} else {
			c.Right(x+width-3, y, lesser, aside)
		}
		y++
	}
	term.Arrows(c, x+width-1, top, to-from, from > 0, to < len(l.items))
}

func (l *lobby) aside(item item) string {
	switch {
	case item.game != nil:
		return item.modes[item.mode].Name
	case item.held != nil:
		return item.held.Mode
	case item.key == 'd':
		left := len(game.With(l.arcade.Games, engine.Daily)) - len(l.today.Attempts)
		aside := fmt.Sprintf("%d to play", left)
		if held := len(l.today.Held); held > 0 {
			aside = fmt.Sprintf("%d to finish", held)
		} else if left <= 0 {
			aside = "done"
		}
		if l.today.Streak > 0 {
			aside = fmt.Sprintf("streak %d, %s", l.today.Streak, aside)
		}
		return aside
	case item.key == 'v':
		waiting := 0
		for _, def := range l.arcade.Games {
			waiting += l.arcade.Waiting(def.Name)
		}
		if waiting > 0 {
			return fmt.Sprintf("%d waiting", waiting)
		}
	}
	return ""
}

func (l *lobby) drawPresence(c *term.Canvas, x, y, width, height int) {
	if l.arcade.Local() {
		term.Panel(c, x, y, width, height, "On this computer")
		term.DrawLines(c, x+2, y+2, width-4, term.Paragraph(term.Dim, "These scores are your own, and are kept apart from any server's.", width-4))
		return
	}
	listings := l.arcade.Listings()
	term.Panel(c, x, y, width, height, fmt.Sprintf("%d here, %d playing", l.arcade.Visitors(), len(listings)))
	if len(listings) == 0 {
		invitation := append(term.Paragraph(term.Dim, "Nobody is playing. Ask a friend:", width-4), term.Paragraph(term.Plain, l.arcade.Command("", false), width-4)...)
		term.DrawLines(c, x+2, y+2, width-4, invitation[:min(len(invitation), height-3)])
	}
	for i, listing := range listings[:min(len(listings), height-2)] {
		drawListing(c, x+1, y+1+i, width-2, listing, false)
	}
}

// headline is the player's own news, or else the latest record.
func (l *lobby) headline(width int) []term.Line {
	if l.news != "" {
		return term.Paragraph(term.Warn, l.news, width)
	}
	if hint := l.visit.NewKeyHint(); hint != "" {
		return term.Paragraph(term.Dim, hint, width)
	}
	if record, ok := l.arcade.LatestRecord(); ok {
		return term.Paragraph(term.Good, fmt.Sprintf("New record: %d by %s in %s", record.Score, record.Name, boardTitle(record.Board)), width)
	}
	return []term.Line{nil}
}
