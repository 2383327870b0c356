package tui

import (
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// maxName leaves room for spaces around a name, and for the club to say what is too long.
const maxName = 24

// profileTop is the first row of a tab.
const profileTop = 3

// profile is three tabs about the player.
type profile struct {
	ui.Base
	*app
	tabs    []tab
	current int
}

type tab interface {
	name() string
	// key reports whether the tab has kept the key for itself.
	key(terminal.Key) bool
	update()
	// draw returns the hints for the tab's keys.
	draw(*canvas.Canvas) []string
}

func newProfile(a *app) *profile {
	p := &profile{app: a, tabs: []tab{&bestsTab{app: a}, &settingsTab{app: a}}}
	if !a.hall.Local() {
		p.tabs = append(p.tabs, &keysTab{app: a})
	}
	return p
}

func (p *profile) Signals() []*feed.Signal { return []*feed.Signal{&p.hall.Club.Boards().Changed} }

func (p *profile) Update() {
	for _, tab := range p.tabs {
		tab.update()
	}
}

func (p *profile) Key(key terminal.Key) {
	switch {
	case p.tabs[p.current].key(key):
	case ui.IsBack(key):
		p.Pop()
	case key.Letter() == 'n':
		p.askName()
	case key.Code == terminal.Tab:
		p.current = ui.Cycle(p.current, 1, len(p.tabs))
	default:
		p.current = ui.Cycle(p.current, ui.Sideways(key), len(p.tabs))
	}
}

func (a *app) askName() {
	rename := func(name string) error { return a.Visit.Account.Rename(a.Visit.Context(), name) }
	if a.Player.Guest {
		a.Failed(rename("")) // the refusal explains how to get a key
		return
	}
	a.Push(newPrompt(a, "New name", "2 to 16 letters, digits, - or _, in any one writing system.", maxName,
		func(name string) (ui.Screen, error) { return nil, rename(name) }))
}

func (p *profile) Draw(c *canvas.Canvas) {
	ui.Header(c, "Profile · "+p.Player.Name, "")
	names := make([]string, len(p.tabs))
	for i, tab := range p.tabs {
		names[i] = tab.name()
	}
	ui.Tabs(c, 0, 1, p.current, names...)
	c.Box(0, profileTop-1, c.Width, ui.BodyEnd(c)-profileTop+1, canvas.Dim)
	ui.Keys(c, append(p.tabs[p.current].draw(c), "Tab next tab", "q back")...)
}

func (p *profile) Help() ui.Help {
	return ui.Help{Title: "Profile", Text: []string{
		"Bests has your place on each board, the rival just above you, and your recent scores.",
		"",
		"Settings are kept with your player, on every device.",
		"",
		"Keys joins devices: get a code on one and enter it on the other, and they become one player, under the older one's name.",
	}}
}
