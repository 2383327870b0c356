package tui

import (
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// review is the coach's word on a stored run.
type review struct {
	ui.Base
	*app
	title string
	lines []ui.Line
	help  ui.Help
	pager ui.Pager
}

func (a *app) openReview(run domain.Run) {
	coach := a.cabinets[run.Game].Review
	if coach == nil {
		a.Flash(canvas.Warn, "This game has no coach; Enter replays the run.")
		return
	}
	if tape, err := a.Visit.Replay(run.ID); !a.Failed(err) {
		screen := &review{app: a, help: a.rules(tape.Game, run.Mode)}
		screen.title, screen.lines = coach(tape.End(), reviewWidth)
		a.Push(screen)
	}
}

func (r *review) Help() ui.Help { return r.help }

func (r *review) Key(key terminal.Key) {
	if !r.pager.Key(key) && (ui.IsBack(key) || key.Code == terminal.Tab) {
		r.Pop()
	}
}

func (r *review) Draw(c *canvas.Canvas) {
	x := (c.Width - reviewWidth) / 2
	ui.Header(c, r.help.Title, "")
	ui.Panel(c, x-2, 1, reviewWidth+4, ui.BodyEnd(c)-1, r.title)
	r.pager.Draw(c, x, 2, reviewWidth, ui.BodyEnd(c)-3, r.lines)
	ui.Keys(c, "↑↓ scroll", "? rules", "q back")
}
