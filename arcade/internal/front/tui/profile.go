package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// maxName leaves room for spaces around a name, and for the service to say what is too long.
const maxName = 24

// profile is a few tabs about the player.
type profile struct {
	*session
	tabs    []tab
	current int
}

// tab gets every message but keys, whether or not it is showing.
type tab interface {
	name() string
	// init is called each time that the profile comes to the top, and show after that and whenever the tab is turned to.
	init() tea.Cmd
	show() tea.Cmd
	update(tea.Msg) tea.Cmd
	// key reports whether the tab has kept the key for itself.
	key(term.Key) (cmd tea.Cmd, kept bool)
	// draw fills the room under the tabs, and returns the hints for its keys.
	draw(*term.Canvas) []string
}

func newProfile(s *session) *profile {
	p := &profile{session: s, tabs: []tab{&bestsTab{session: s}}}
	if games := slices.DeleteFunc(slices.Clone(s.arcade.Games), func(def *game.Definition) bool { return def.Progress == nil }); len(games) > 0 {
		p.tabs = append(p.tabs, &progressTab{session: s, games: games})
	}
	p.tabs = append(p.tabs, &settingsTab{session: s})
	if !s.arcade.Local() {
		p.tabs = append(p.tabs, &keysTab{session: s})
	}
	return p
}

func (p *profile) Signals() []*feed.Signal { return []*feed.Signal{p.arcade.BoardsChanged()} }

func (p *profile) Init() tea.Cmd { return tea.Batch(p.eachTab(tab.init), p.tabs[p.current].show()) }

func (p *profile) eachTab(do func(tab) tea.Cmd) tea.Cmd {
	var cmds []tea.Cmd
	for _, t := range p.tabs {
		cmds = append(cmds, do(t))
	}
	return tea.Batch(cmds...)
}

func (p *profile) Update(msg tea.Msg) tea.Cmd {
	key, pressed := msg.(term.Key)
	if !pressed {
		return p.eachTab(func(t tab) tea.Cmd { return t.update(msg) })
	}
	switch cmd, kept := p.tabs[p.current].key(key); {
	case kept:
		return cmd
	case term.IsBack(key):
		return p.pop()
	case key.Letter() == 'n':
		return p.askName()
	case key.Code == term.Tab:
		return p.turn(1)
	case term.Sideways(key) != 0:
		return p.turn(term.Sideways(key))
	}
	return nil
}

func (p *profile) turn(by int) tea.Cmd {
	p.current = term.Cycle(p.current, by, len(p.tabs))
	return p.tabs[p.current].show()
}

func (s *session) askName() tea.Cmd {
	if s.player.Guest {
		return s.rename("") // the refusal explains how to get a key
	}
	return s.ask("New name", "2 to 16 letters, digits, - or _, in any one writing system.", maxName, s.rename)
}

func (p *profile) Draw(c *term.Canvas) {
	term.Header(c, "Profile · "+p.player.Name, "")
	names := make([]string, len(p.tabs))
	for i, tab := range p.tabs {
		names[i] = tab.name()
	}
	body, gap := term.Body(c), 0
	switch {
	case term.Roomy(c):
		body, gap = body.Part(2, 1, body.Width-4, body.Height-2), 1
	case !term.Narrow(c):
		body = body.Part(1, 0, body.Width-2, body.Height)
	}
	term.Tabs(body, 0, 0, body.Width, p.current, names...)
	term.Keys(c, append(p.tabs[p.current].draw(below(body, 1+gap)), "Tab next tab", "q back")...)
}

func (p *profile) Help() term.Help {
	return term.Help{Title: "Profile", Text: []string{
		"Bests has your place on each board, the rival just above you, and your recent scores.",
		"",
		"Progress sums up your latest solo runs of each game.",
		"",
		"Settings are kept with your player, on every device.",
		"",
		"Keys joins devices: get a code on one and enter it on the other, and they become one player, under the older one's name. For a week, removing the other's key undoes that.",
	}}
}

// The room under the tabs, in the least window that is not narrow and the least that is roomy.
var (
	wideTab  = term.Size{Width: term.Full.Width - 2, Height: term.Phone.Height - 3}
	roomyTab = term.Size{Width: term.Large.Width - 4, Height: term.Large.Height - 6}
)
