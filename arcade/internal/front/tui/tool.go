package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// tool is one of a game's own pages.
type tool struct {
	baseScreen
	*session
	game.Page
	about term.Help
}

func newTool(s *session, _ *game.Definition, of game.Tool) *tool {
	return &tool{session: s, Page: of.Open(nil), about: of.Help}
}

func (t *tool) Help() term.Help { return t.about }

func (t *tool) Update(msg tea.Msg) tea.Cmd {
	if key, pressed := msg.(term.Key); pressed && !t.Key(key) {
		return t.pop()
	}
	return nil
}
