package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/term"
)

// maxName leaves room for spaces around a name, and for the service to say what is too long.
const maxName = 24

// profileTop is the first row of a tab.
const profileTop = 3

// profile is three tabs about the player.
type profile struct {
	baseScreen
	*session
	tabs    []tab
	current int
}

// tab gets every message but keys, whether or not it is showing.
type tab interface {
	name() string
	init() tea.Cmd
	update(tea.Msg) tea.Cmd
	// key reports whether the tab has kept the key for itself.
	key(term.Key) (cmd tea.Cmd, kept bool)
	// draw returns the hints for the tab's keys.
	draw(*term.Canvas) []string
}

func newProfile(s *session) *profile {
	p := &profile{session: s, tabs: []tab{&bestsTab{session: s}, &settingsTab{session: s}}}
	if !s.arcade.Local() {
		p.tabs = append(p.tabs, &keysTab{session: s})
	}
	return p
}

func (p *profile) Signals() []*feed.Signal { return []*feed.Signal{p.arcade.BoardsChanged()} }

func (p *profile) Init() tea.Cmd { return p.eachTab(tab.init) }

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
		p.current = term.Cycle(p.current, 1, len(p.tabs))
	default:
		p.current = term.Cycle(p.current, term.Sideways(key), len(p.tabs))
	}
	return nil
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
	term.Tabs(c, 0, 1, c.Width, p.current, names...)
	c.Box(0, profileTop-1, c.Width, term.BodyEnd(c)-profileTop+1, term.Dim)
	term.Keys(c, append(p.tabs[p.current].draw(c), "Tab next tab", "q back")...)
}

func (p *profile) Help() term.Help {
	return term.Help{Title: "Profile", Text: []string{
		"Bests has your place on each board, the rival just above you, and your recent scores.",
		"",
		"Settings are kept with your player, on every device.",
		"",
		"Keys joins devices: get a code on one and enter it on the other, and they become one player, under the older one's name. For a week, removing the other's key undoes that.",
	}}
}
