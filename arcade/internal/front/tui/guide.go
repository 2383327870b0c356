package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// firstGameMsg says whether the player is about to play a machine for the first time.
type firstGameMsg struct {
	machine *machine
	first   bool
}

// startOrGuide asks about a machine once a session. If the records are slow to
// answer, the game starts without its guide.
func (l *lobby) startOrGuide(m *machine) tea.Cmd {
	if m.Screen.Guide == nil || m.known {
		return l.begin(firstGameMsg{machine: m})
	}
	return l.await(func() (tea.Msg, error) {
		ctx, cancel := context.WithTimeout(l.visit.Context(), quickLook)
		defer cancel()
		return firstGameMsg{m, l.visit.NewTo(ctx, m.Name)}, nil
	})
}

func (l *lobby) begin(msg firstGameMsg) tea.Cmd {
	m := msg.machine
	mode := m.modes[m.usual].Name
	if m.known = true; !msg.first {
		return l.start(m.Definition, mode)
	}
	return l.push(&guide{session: l.session, Page: m.Screen.Guide(), game: m.Definition, mode: mode})
}

// guide is a game's example, which leads into the game.
type guide struct {
	baseScreen
	*session
	game.Page
	game *game.Definition
	mode string
}

func (g *guide) Help() term.Help { return rules(g.game, g.mode) }

func (g *guide) Update(msg tea.Msg) tea.Cmd {
	if key, pressed := msg.(term.Key); pressed && !g.Key(key) {
		// It closes first, so that a game which is refused leaves the player in the lobby.
		return tea.Batch(g.pop(), g.start(g.game, g.mode))
	}
	return nil
}
