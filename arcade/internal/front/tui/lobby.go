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
	"example.com/arcade/engine"
)

// The shortcuts whose buttons have something to report.
const (
	dailyKey = 'd'
	duelKey  = 'v'
)

// lobby is the first screen. From the top it has any runs to go on with, a
// machine for each game, and a menu of everything else.
type lobby struct {
	*session
	offers, menu buttons
	machines     []*machine
	// firstOffer is the ID of the latest held run.
	firstOffer string

	zone lobbyZone
	// row is the cursor among the machines, and choice among that one's modes.
	row, choice term.List

	// news is what has happened to the player. newsRead is set once it has any falls on the boards.
	news            newsQueue
	newsRead        bool
	invitation      invitationBar
	timesChallenged int
	// today is good until midnight.
	today    domain.Dailies
	midnight time.Time
}

// machine is a game in the lobby.
type machine struct {
	*game.Definition
	// key is 0 from the tenth machine on.
	key rune
	// modes are the solo ones, the featured first, and usual is the last one started.
	modes []engine.Mode
	usual int
}

// Init makes the menu only once the lobby is seen, which a session that goes
// straight into a game may never do.
func (l *lobby) Init() tea.Cmd {
	if l.machines == nil {
		l.makeMachines()
		l.makeMenu()
	}
	l.news.prepareToReread(0)
	l.invitation.follow(l.session)
	return tea.Batch(l.loadHeld(), l.loadDailies(), l.loadReports())
}

// loadDailies keeps quiet if it fails: that is not worth an error in the lobby.
func (l *lobby) loadDailies() tea.Cmd {
	l.midnight = l.calendar().NextMidnight(l.now)
	return tea.Batch(l.turnNews(), l.load(func() (tea.Msg, error) {
		if today, err := l.visit.Dailies(); err == nil {
			return today, nil
		}
		return nil, nil
	}))
}

func (l *lobby) makeMachines() {
	for i, def := range l.arcade.Games {
		featured, _ := def.Mode(def.Featured)
		m := &machine{Definition: def, modes: []engine.Mode{featured}}
		for _, mode := range def.Modes {
			if !mode.Shared && mode.Name != engine.Daily && mode.Name != def.Featured {
				m.modes = append(m.modes, mode)
			}
		}
		if l.machines = append(l.machines, m); i < 9 {
			m.key = rune('1' + i)
		}
	}
}

func (l *lobby) makeMenu() {
	games := l.arcade.Games
	add := func(key rune, title, blurb string, open func() tea.Cmd) {
		if strings.ContainsRune("qjk? 123456789", key) || slices.Contains([]rune{resumeKey, acceptKey, declineKey}, key) || l.menu.withKey(key) != nil {
			key = 0
		}
		l.menu.all = append(l.menu.all, button{key: key, title: title, blurb: blurb, open: open})
	}
	addScreen := func(key rune, title, blurb string, open func() screen) {
		add(key, title, blurb, func() tea.Cmd { return l.push(open()) })
	}
	if dailies := game.With(games, engine.Daily); len(dailies) > 0 {
		addScreen(dailyKey, "Daily", "One try a day, the same for all", func() screen { return &daily{session: l.session, games: dailies} })
		l.menu.withKey(dailyKey).status = func() string { return l.dailyStatus(len(dailies)) }
	}
	if duels := game.With(games, engine.Duel); len(duels) > 0 {
		addScreen(duelKey, "Duel", "Versus a friend, a stranger or a bot", func() screen { return &duelMenu{session: l.session, games: duels} })
		l.menu.withKey(duelKey).status = l.duelStatus
	}
	// Contest comes early, so that it is in sight on a phone however long the menu is.
	if !l.arcade.Local() {
		l.menu.all = append(l.menu.all, l.contestButton())
	}
	if arenas := game.With(games, engine.Arena); len(arenas) > 0 {
		mode, _ := arenas[0].Mode(engine.Arena)
		add('a', "Arena", arenas[0].Title+": "+strings.ToLower(mode.Summary), func() tea.Cmd { return l.start(arenas[0], engine.Arena) })
	}
	if !l.arcade.Local() {
		l.menu.all = append(l.menu.all, l.friendsButton(), l.leagueButton())
		addScreen('w', "Watch", "See a game as it is played", func() screen { return &liveList{session: l.session} })
	}
	addScreen('b', "Leaderboards", "All time, this week and today", func() screen { return &boards{session: l.session, board: l.board()} })
	addScreen('h', "History", "Your runs, and their replays", func() screen { return &history{session: l.session} })
	addScreen('p', "Profile", "Bests, name, keys and settings", func() screen { return newProfile(l.session) })
	if l.visit.IsAdmin() {
		addScreen('x', "Admin", "Moderate and run the arcade", func() screen { return &adminPage{session: l.session} })
	}
	for _, def := range games {
		for _, t := range def.Screen.Tools {
			addScreen(t.Key, t.Help.Title, t.Blurb, func() screen { return newTool(l.session, def, t) })
		}
	}
}

func (l *lobby) dailyStatus(dailies int) string {
	switch held, left := len(l.today.Held), dailies-len(l.today.Attempts); {
	case held > 0:
		return fmt.Sprintf("%d to finish", held)
	case left > 0:
		return fmt.Sprintf("%d to play", left)
	}
	return "done"
}

func (l *lobby) duelStatus() string {
	waiting := 0
	for _, def := range l.arcade.Games {
		waiting += l.arcade.Waiting(def.Name)
	}
	if waiting == 0 {
		return ""
	}
	return fmt.Sprintf("%d waiting", waiting)
}

func (l *lobby) Signals() []*feed.Signal {
	return []*feed.Signal{&l.arcade.PresenceChanged, l.arcade.BoardsChanged(), l.arcade.BulletinChanged(), &l.visit.News}
}

func (l *lobby) Update(msg tea.Msg) (cmd tea.Cmd) {
	if key, pressed := msg.(term.Key); pressed {
		return tea.Batch(l.key(key), l.turnNews())
	}
	switch msg := msg.(type) {
	case tickMsg:
		if !l.now.Before(l.midnight) {
			cmd = l.loadDailies()
		}
	case refreshMsg:
		if l.timesChallenged != l.visit.TimesChallenged() {
			l.news.prepareToReread(mostChallengeNews - 1)
			cmd = l.loadReports()
		}
	case heldMsg:
		cmd = l.offer(msg)
	case reportsMsg:
		l.takeReports(msg)
	case domain.Dailies:
		l.today = msg
	}
	l.invitation.follow(l.session)
	return tea.Batch(cmd, l.turnNews())
}

func (l *lobby) key(key term.Key) tea.Cmd {
	if cmd, answered := l.invitation.key(l.session, key, false); answered {
		return cmd
	}
	letter := key.Letter()
	if picked := term.Digit(key, len(l.machines)); picked >= 0 {
		if l.zone != atMachines || picked != l.row.Cursor {
			l.goTo(picked)
		}
		return l.choose(nil)
	}
	for _, group := range []*buttons{&l.offers, &l.menu} {
		if shortcut := group.withKey(letter); shortcut != nil {
			return l.choose(shortcut)
		}
	}
	switch {
	case letter == 'q':
		return l.pop()
	case key.Code == term.Enter || key.Rune == ' ':
		return l.choose(l.button())
	}
	l.move(key)
	return nil
}

// choose presses a button, or for nil starts the cursor's machine.
func (l *lobby) choose(pressed *button) tea.Cmd {
	if pressed != nil {
		return pressed.open()
	}
	m := l.machine()
	m.usual = l.choice.Cursor
	mode := m.modes[m.usual].Name
	return l.guideFirst(m.Definition, mode, func() tea.Cmd { return l.start(m.Definition, mode) })
}

func (l *lobby) machine() *machine { return l.machines[l.row.Cursor] }

// modeOf is the mode that a machine's key would start.
func (l *lobby) modeOf(m *machine) engine.Mode {
	if l.zone == atMachines && m == l.machine() {
		return m.modes[l.choice.Cursor]
	}
	return m.modes[m.usual]
}

// button is the one under the cursor; nil on a machine.
func (l *lobby) button() *button {
	switch l.zone {
	case atOffers:
		return &l.offers.all[l.offers.cursor]
	case atMenu:
		return &l.menu.all[l.menu.cursor]
	}
	return nil
}

// board is the one that the lobby features.
func (l *lobby) board() domain.Board {
	return service.BoardFor(l.machine().Definition, domain.Run{Mode: l.modeOf(l.machine()).Name})
}

// blurb says what Enter would do.
func (l *lobby) blurb() string {
	if chosen := l.button(); chosen != nil {
		return chosen.blurb
	}
	return phrase.Capital(l.modeOf(l.machine()).Summary)
}

func (l *lobby) Help() term.Help {
	if m := l.machine(); l.zone == atMachines {
		return rules(m.Definition, l.modeOf(m).Name)
	}
	identity := "your SSH key is who you are. Without one"
	if l.terminal.Browser {
		identity = "this browser's cookie is who you are, and Profile, Keys links it with other devices. Without a cookie"
	}
	return term.Help{Title: l.arcade.Name, Touch: "Tap or click a mode, or anything in the menu.", Text: []string{
		"Press the key beside anything, or choose with the arrows and Enter. ←→ go from game to game, and ↑↓ through its modes and on to the menu; Tab jumps there and back. On a game, ? shows its rules.",
		"",
		"There is no sign-up: " + identity + " you are a guest until you leave.",
		"",
		"Everything also works as a command, and with a screen reader:",
		"",
		l.arcade.Command("help", false),
	}}
}

func (l *lobby) mostModes() int {
	return len(slices.MaxFunc(l.machines, func(a, b *machine) int { return len(a.modes) - len(b.modes) }).modes)
}
