package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/arcade/internal/term/ui"
	"example.com/arcade/engine"
)

// review is the coach's word on a stored run.
type review struct {
	still
	*session
	reviewMsg
	about ui.Help
	pager ui.Pager
}

// reviewMsg is what a game's Review said.
type reviewMsg struct {
	title string
	lines []ui.Line
}

func coach(def *game.Definition, last engine.View) (said reviewMsg) {
	said.title, said.lines = def.Screen.Review(last, reviewWidth)
	return said
}

func (s *session) openReview(id string) tea.Cmd {
	return s.await(func() (tea.Msg, error) {
		tape, err := s.visit.Replay(id)
		if err != nil {
			return nil, err
		}
		if tape.Game.Screen.Review == nil {
			return nil, domain.Refusal("this game has no coach; Enter replays the run.")
		}
		return openMsg{screen: &review{session: s, reviewMsg: coach(tape.Game, tape.End()), about: rules(tape.Game, tape.Run.Mode)}}, nil
	})
}

func (r *review) Help() ui.Help { return r.about }

func (r *review) Update(msg tea.Msg) tea.Cmd {
	if key, pressed := msg.(terminal.Key); pressed && !r.pager.Key(key) && (ui.IsBack(key) || key.Code == terminal.Tab) {
		return r.pop()
	}
	return nil
}

func (r *review) Draw(c *canvas.Canvas) {
	x := (c.Width - reviewWidth) / 2
	ui.Header(c, r.about.Title, "")
	ui.Panel(c, x-2, 1, reviewWidth+4, ui.BodyEnd(c)-1, r.title)
	r.pager.Draw(c, x, 2, reviewWidth, ui.BodyEnd(c)-3, r.lines)
	ui.Keys(c, "↑↓ scroll", "? rules", "q back")
}
