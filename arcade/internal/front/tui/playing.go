package tui

import (
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// lastLook is how long the end of a game stays up before its result.
const lastLook = 900 * time.Millisecond

// playing is the frame around any game that the player is in.
type playing struct {
	*app
	seat     play.Seat
	show     *live.Show
	controls ui.Controls
	// again is what the result's "play again" opens.
	again        hall.Opening
	title        string
	least        terminal.Size
	ghost        *play.Tape
	best, record int

	asking bool
	// endedAt is when the game was seen to end, or was quit.
	endedAt time.Time
	lastKey time.Time
	result  *play.Result
}

func newPlaying(a *app, seat play.Seat, again hall.Opening) *playing {
	show := a.Visit.Show()
	p := &playing{app: a, seat: seat, show: show, again: again, title: title(show.Game, show.Mode)}
	p.controls = a.cabinets[show.Game.Name].Controls(a.Session, seat)
	p.least = a.needs(show.Game.Name, show.Mode)
	a.unreported = seat
	if run, solo := seat.(*play.Run); solo {
		p.ghost = run.Terms().Ghost
		if run.Terms().Unranked == "" {
			p.readBests()
		}
	}
	return p
}

func (p *playing) readBests() {
	boards, board := p.hall.Club.Boards(), boardOf(p.show.Game.Name, p.show.Mode, false)
	if mine, found := boards.Find(board, p.Player.ID); found {
		p.best = mine.Score
	}
	if top := boards.Page(board, 0, 1); len(top) > 0 {
		p.record = top[0].Score
	}
}

func (p *playing) Signals() []*feed.Signal {
	// A solo run moves on this screen's own messages; only its end can come from elsewhere.
	if run, solo := p.seat.(*play.Run); solo {
		return []*feed.Signal{&p.show.Audience, &run.Progress}
	}
	return []*feed.Signal{&p.show.Audience, &p.seat.Frames().Signal}
}

func (p *playing) Needs() terminal.Size { return p.least }
func (p *playing) Help() ui.Help        { return p.rules(p.show.Game, p.show.Mode) }
func (p *playing) Close()               {}

func (p *playing) Cover() {
	if p.endedAt.IsZero() {
		p.controls.Suspend(false)
	}
}

func (p *playing) KeyTooSmall(key terminal.Key) {
	if p.asking && key.Letter() == 'y' {
		p.quit()
	}
	p.asking = key.Letter() == 'q' || key.Code == terminal.Escape
}

func (p *playing) Key(key terminal.Key) {
	asking := p.asking
	p.asking, p.lastKey = false, p.Now
	switch {
	case !p.endedAt.IsZero():
	case asking && key.Letter() == 'y':
		p.quit()
	case asking && (key.Letter() == 'n' || key.Code == terminal.Escape):
	case key.Letter() == '!' && p.show.Watchers() > 0:
		settings := p.Player.Settings
		settings.Private = true
		p.Flash(canvas.Good, "Watching is off. Your profile turns it back on.")
		p.Do(func() func() {
			err := p.Visit.SetSettings(settings)
			return func() { p.Failed(err) }
		})
	case !p.controls.Key(key):
		p.askToQuit()
	}
}

func (p *playing) askToQuit() {
	p.asking = true
	p.controls.Suspend(true)
}

func (p *playing) quit() {
	if p.endedAt.IsZero() {
		p.asking, p.endedAt, p.lastKey = false, p.Now.Add(-lastLook), time.Time{}
		p.finish()
	}
}

func (p *playing) finish() {
	p.Do(func() func() {
		result := p.seat.Finish()
		return func() { p.result = &result }
	})
}

func (p *playing) Update() {
	p.controls.Update()
	p.paceGhost()
	frame := p.seat.Frames().Get()
	duel, _ := p.seat.(*live.Duel)
	if frame.Ended && p.endedAt.IsZero() {
		p.asking, p.endedAt = false, p.Now
		// A duel stores itself, and its seat is kept for a rematch.
		if duel == nil {
			p.finish()
		}
	}
	if p.result == nil {
		p.result = frame.Result
	}
	if p.result == nil || p.endedAt.IsZero() {
		return
	}
	if next := p.endedAt.Add(lastLook); p.Now.Before(next) {
		p.WakeAt(next)
		return
	}
	p.unreported = nil
	if p.result.Run.ID == "" && p.result.Unsaved == "" {
		p.Pop()
		return
	}
	p.Replace(newResult(p, duel))
}

// paceGhost keeps a ghost on the run's clock. In a stepped game it moves with the player instead.
func (p *playing) paceGhost() {
	run, solo := p.seat.(*play.Run)
	if p.ghost == nil || !solo || p.show.Game.Stepped {
		return
	}
	elapsed := run.Elapsed()
	p.ghost.CatchUp(elapsed)
	if wait, more := p.ghost.Next(); more && !run.Frames().Get().At.IsZero() {
		p.WakeAt(p.Now.Add(p.ghost.Elapsed() + wait - elapsed))
	}
}

func (p *playing) Draw(c *canvas.Canvas) {
	scene := p.Scene(p.seat.Frames().Get())
	scene.Playing, scene.Ghost, scene.Best, scene.Record = true, p.ghost, p.best, p.record
	if scene.View != nil {
		p.controls.Draw(c, scene)
	}
	if watchers := p.show.Watchers(); watchers > 0 {
		audience := fmt.Sprintf("%d watching (! stops)", watchers)
		ui.Header(c, canvas.Clip(p.title, c.Width-len(audience)-3), "")
		c.Right(c.Width-1, 0, canvas.Warn, audience)
	} else {
		ui.Header(c, p.title, p.Player.Name)
	}
	switch {
	case p.asking:
		p.drawQuestion(c)
	case p.endedAt.IsZero():
		ui.Keys(c, p.controls.Hints()...)
	case p.result == nil:
		c.Center(c.Height-1, canvas.Dim, "Saving…")
	}
}

func (p *playing) drawQuestion(c *canvas.Canvas) {
	question, cost := "End this run?", "Your score is kept."
	switch seat := p.seat.(type) {
	case *live.Duel:
		question, cost = "Leave the duel?", "Unfinished, it is a forfeit."
	case *live.ArenaSeat:
		question, cost = "Leave the arena?", "Your longest life is kept."
	case *play.Run:
		if seat.Terms().Attempt {
			cost = "There is no second try today."
		}
	}
	ui.Banner(c, c.Height/2-3, ui.Say(canvas.Warn, question), ui.Say(canvas.Plain, cost), nil,
		ui.Say(canvas.Bold, "y").And(canvas.Plain, " yes   ").And(canvas.Bold, "n").And(canvas.Plain, " no"))
	ui.Keys(c, "y quit", "n go on")
}
