package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// NewModel is a session's model, for a test to stand in for Bubble Tea's loop.
func NewModel(visit *service.Visit, terminal *term.Terminal, opening service.Opening) tea.Model {
	return model{newSession(visit, terminal, opening)}
}

// Pressed is the message for one key.
func Pressed(letter rune) tea.Msg { return keysMsg{{Code: term.Char, Rune: letter}} }
