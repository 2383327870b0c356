package tui

import (
	"fmt"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
)

// tappable is a screen with more to tap than the toolkit's widgets mark by
// themselves. It is asked after Draw, and only for a browser.
type tappable interface{ markTaps(*term.Canvas) }

// markTaps also makes the menu buttons, since its rows are too thin for a finger.
func (l *lobby) markTaps(c *term.Canvas) {
	hints, chosen := []string{"Enter play"}, l.button()
	if chosen != nil {
		hints[0] = "Enter " + chosen.title
	}
	for _, one := range slices.Concat(l.offers.all, l.menu.all) {
		if one.key == 0 {
			continue
		}
		hint := string(one.key) + " " + one.title
		if c.TapText(hint, string(one.key)); chosen == nil || chosen.key != one.key {
			hints = append(hints, hint)
		}
	}
	c.Buttons(append(hints, "? rules")...)
	for i, m := range l.machines {
		c.TapText(m.keyText()+":"+phrase.Capital(m.Name), l.keysTo(i))
	}
}

// keysTo move the cursor, from anywhere, to a machine's usual mode.
func (l *lobby) keysTo(machine int) string {
	return term.Typed(term.PageUp) + term.Steps(machine-l.row.Cursor, term.Left, term.Right)
}

// tapToPlay makes a tap on a canvas start one of a machine's modes.
func (l *lobby) tapToPlay(c *term.Canvas, m *machine, mode int) {
	if c.Tappable() {
		keys := l.keysTo(slices.Index(l.machines, m)) + term.Steps(mode-m.usual, term.Up, term.Down)
		c.Tap(0, 0, c.Width, c.Height, keys+term.Typed(term.Enter))
	}
}

func (d *daily) markTaps(c *term.Canvas) {
	for i, def := range d.games {
		c.TapText(term.Numbered(i, def.Title), fmt.Sprint(i+1))
	}
}

func (d *duelMenu) markTaps(c *term.Canvas) {
	for i, def := range d.games {
		c.TapText(term.Numbered(i, def.Title), fmt.Sprint(i+1))
	}
	for i, o := range d.opponents {
		c.TapText(" "+o.tab+" ", term.Steps(i-d.against, term.Left, term.Right))
	}
}

func (b *boards) markTaps(c *term.Canvas) {
	// The entries lie below, and a player may have any name.
	tabs := c.Part(0, 1, c.Width, 5)
	tapTabs(tabs, slices.Index(domain.Periods(), b.board.Period), b.periodName(domain.AllTime), b.periodName(domain.ThisWeek), b.periodName(domain.Today))
	for i, def := range b.arcade.Games {
		tabs.TapText(phrase.Capital(def.Name), fmt.Sprint(i+1))
		tabs.TapText(def.Title, fmt.Sprint(i+1))
		if modes := rankedModes(def); def.Name == b.board.Game && term.Narrow(c) {
			for j, mode := range modes {
				tabs.TapText(" "+mode+" ", term.Steps(j-slices.Index(modes, b.board.Mode), term.Left, term.Right))
			}
		}
	}
}

func (p *profile) markTaps(c *term.Canvas) {
	var names []string
	for _, tab := range p.tabs {
		names = append(names, tab.name())
	}
	tapTabs(c.Part(0, 1, c.Width, 2), p.current, names...)
}

func (f *friends) markTaps(c *term.Canvas) {
	tapTabs(c.Part(0, 1, c.Width, 1), f.current, "Here", "Challengers", "Invitations")
}

// tapTabs is for the names of choices that the Tab key goes round.
func tapTabs(c *term.Canvas, current int, names ...string) {
	for i, name := range names {
		c.TapText(name, strings.Repeat(term.Typed(term.Tab), term.Cycle(i, -current, len(names))))
	}
}

func (p *playing) markTaps(c *term.Canvas) {
	if p.asking {
		c.TapText("y yes", "y")
		c.TapText("n no ", "n")
	}
}
