package tui

import "example.com/arcade/arcade/internal/term"

// lobbyZone is a band of the lobby that the cursor can be in.
type lobbyZone int

const (
	atMachines lobbyZone = iota
	atOffers
	atMenu
)

// goTo puts the cursor on a machine's usual mode. Passing over the others,
// on the way to the menu, therefore changes nothing.
func (l *lobby) goTo(machine int) {
	l.zone, l.row.Cursor, l.choice = atMachines, machine, term.List{Cursor: l.machines[machine].usual}
}

func (l *lobby) move(key term.Key) {
	switch sideways := term.Sideways(key); {
	case sideways != 0 && l.zone == atMachines:
		l.goTo(term.Cycle(l.row.Cursor, sideways, len(l.machines)))
	case sideways != 0 && l.zone == atOffers:
		l.offers.step(sideways)
	case sideways != 0:
		l.menu.step(sideways)
	case key.Code == term.Up || key.Letter() == 'k':
		l.moveUp()
	case key.Code == term.Down || key.Letter() == 'j':
		l.moveDown()
	case key.Code == term.Home:
		l.goTo(0)
	case key.Code == term.End:
		l.zone, l.menu.cursor = atMenu, len(l.menu.all)-1
	case key.Code == term.PageUp, key.Code == term.Tab && l.zone != atMachines:
		l.goTo(l.row.Cursor)
	case key.Code == term.PageDown, key.Code == term.Tab:
		l.zone = atMenu
	}
}

func (l *lobby) moveUp() {
	switch plan := l.plan(l.window); {
	case l.zone == atOffers:
		l.offers.climb(-1, l.offers.arrange(plan.width))
	case l.zone == atMenu:
		if !l.menu.climb(-1, plan.menu) {
			l.zone, l.choice.Cursor = atMachines, len(l.machine().modes)-1
		}
	case l.choice.Cursor > 0:
		l.choice.Cursor--
	case len(l.offers.all) > 0:
		l.zone = atOffers
	}
}

func (l *lobby) moveDown() {
	switch plan := l.plan(l.window); {
	case l.zone == atMenu:
		l.menu.climb(1, plan.menu)
	case l.zone == atOffers:
		if !l.offers.climb(1, l.offers.arrange(plan.width)) {
			l.goTo(l.row.Cursor)
		}
	case l.choice.Cursor < len(l.machine().modes)-1:
		l.choice.Cursor++
	default:
		l.zone, l.menu.cursor = atMenu, 0
	}
}
