package tui

import (
	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// review is the coach's word on a stored run.
type review struct {
	baseScreen
	*session
	reviewMsg
	game *game.Definition
	run  domain.Run
	// end is the run's last frame.
	end   game.Frame
	pager term.Pager
}

// reviewMsg is what a game's Review said.
type reviewMsg struct {
	title string
	lines []term.Line
}

func coach(def *game.Definition, last engine.View) reviewMsg {
	title, lines := def.Screen.Review(last, reviewWidth)
	return reviewMsg{title, lines}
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
		said := coach(tape.Game, tape.End())
		return openMsg{screen: &review{session: s, reviewMsg: said, game: tape.Game, run: tape.Run, end: tape.Frame()}}, nil
	})
}

func (r *review) Help() term.Help { return rules(r.game, r.run.Mode) }

func (r *review) Update(msg tea.Msg) tea.Cmd {
	if key, pressed := msg.(term.Key); pressed && !r.pager.Key(key) && (term.IsBack(key) || key.Code == term.Tab) {
		return r.pop()
	}
	return nil
}

func (r *review) Draw(c *term.Canvas) {
	const panelWidth = reviewWidth + 4
	body := term.Body(c)
	panel := body.Middle(panelWidth, body.Height)
	if !term.Narrow(c) {
		body = body.Middle(170, body.Height)
		panel = body.Part(body.Width-panelWidth, 0, panelWidth, body.Height)
		r.drawEnd(body.Part(0, 0, body.Width-panelWidth, body.Height))
	}
	panel.Box(0, 0, panelWidth, panel.Height, term.Faint)
	panel.Text(1, 0, inkOf(r.game).Heavy(), " "+term.Clip(r.title, reviewWidth)+" ")
	r.pager.Draw(panel, 2, 1, reviewWidth, panel.Height-2, r.lines)
	term.Header(c, "Review: "+r.run.Name, title(r.game, r.run.Mode))
	term.Keys(c, "↑↓ scroll", "? rules", "q back")
}

// drawEnd shows the game as it ended, or with too little room for that, its score.
func (r *review) drawEnd(c *term.Canvas) {
	if c.Size().Holds(term.Full) {
		r.game.Screen.Draw(c, game.Scene{Frame: r.end, Now: r.now, Age: longAgo, Still: true})
		return
	}
	lines := term.Paragraph(term.Plain, r.game.Screen.Verdict(r.end.View), c.Width-4)
	drawScoreCard(c, r.game, r.run.Mode, r.run.Score, append(lines, term.Say(term.Dim, "Time: "+phrase.Minutes(r.run.Elapsed))))
}
