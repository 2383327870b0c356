package tui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// guide is a game's example, which leads into the game.
type guide struct {
	baseScreen
	*session
	game.Page
	game  *game.Definition
	mode  string
	start func() tea.Cmd
}

// guideMsg says whether the player is about to play a game for the first time.
type guideMsg struct {
	guide *guide
	first bool
}

// guideFirst starts a game, after its guide if the player is new to it. It asks
// that once a session, and if the records are slow to answer, there is no guide.
func (s *session) guideFirst(def *game.Definition, mode string, start func() tea.Cmd) tea.Cmd {
	if def.Screen.Guide == nil || slices.Contains(s.guided, def) {
		return start()
	}
	s.skipGuide(def)
	return s.await(func() (tea.Msg, error) {
		ctx, cancel := context.WithTimeout(s.visit.Context(), quickLook)
		defer cancel()
		return guideMsg{&guide{session: s, game: def, mode: mode, start: start}, s.visit.NewTo(ctx, def.Name)}, nil
	})
}

func (s *session) skipGuide(def *game.Definition) {
	if !slices.Contains(s.guided, def) {
		s.guided = append(s.guided, def)
	}
}

func (s *session) showGuide(msg guideMsg) tea.Cmd {
	if !msg.first {
		return msg.guide.start()
	}
	msg.guide.Page = msg.guide.game.Screen.Guide()
	return s.push(msg.guide)
}

func (g *guide) Help() term.Help { return rules(g.game, g.mode) }

func (g *guide) Update(msg tea.Msg) tea.Cmd {
	if key, pressed := msg.(term.Key); pressed && !g.Key(key) {
		// It closes first, so that a game which is refused leaves the player where they were.
		return tea.Batch(g.pop(), g.start())
	}
	return nil
}
