package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// NewModel is a session's model, for a test to stand in for Bubble Tea's loop.
func NewModel(visit *service.Visit, terminal *term.Terminal, opening service.Opening) tea.Model {
	return unrun{model{newSession(visit, terminal, opening)}}
}

// unrun is a model whose program never runs, and so has no renderer to stop.
type unrun struct{ model }

func (u unrun) Init() tea.Cmd { return u.showFirstScreen() }

// Pressed is the message for one key.
func Pressed(letter rune) tea.Msg { return keysMsg{{Code: term.Char, Rune: letter}} }
