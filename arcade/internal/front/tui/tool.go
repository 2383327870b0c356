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
	def *game.Definition
	of  game.Tool
	// page is nil until the runs that it recalls have been read.
	page game.Page
}

func newTool(s *session, def *game.Definition, of game.Tool) *tool {
	t := &tool{session: s, def: def, of: of}
	if !of.Recalls {
		t.page = of.Open(nil)
	}
	return t
}

func (t *tool) Init() tea.Cmd {
	if t.page != nil {
		return nil
	}
	return t.await(func() (tea.Msg, error) {
		ends, err := t.visit.LatestEnds(t.def)
		if err != nil {
			return nil, err
		}
		return t.of.Open(ends), nil
	})
}

func (t *tool) Help() term.Help { return t.of.Help }

func (t *tool) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case game.Page:
		t.page = msg
	case term.Key:
		if t.page == nil || !t.page.Key(msg) {
			return t.pop()
		}
	}
	return nil
}

func (t *tool) Draw(c *term.Canvas) {
	if t.page != nil {
		t.page.Draw(c)
		return
	}
	term.Header(c, t.of.Help.Title, "")
	term.Keys(c, "q back")
}
