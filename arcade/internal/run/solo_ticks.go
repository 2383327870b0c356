package run

import (
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
)

const (
	// freePauses is how often a ranked run may be paused.
	freePauses = 5
	countdown  = 1500 * time.Millisecond
)

// steer is Send for a run that moves by ticks. Its front only says that time
// has passed, so a run that has no front stands still.
func (r *solo) steer(in game.Input) {
	frame := &r.frame
	goOn := in.Action == game.Continue || in.Action == game.Move && !frame.GoingOnUnranks
	switch {
	case frame.Phase == game.Paused:
		if goOn {
			r.resume(in.At)
		}
		return
	case frame.Phase == game.Ready:
		if goOn {
			r.scheduleTick(in.At, time.Now())
		}
	case in.Action == game.Pause || in.Action == game.PauseToQuit:
		r.pause(in.Action == game.PauseToQuit)
	case in.Action == game.Tick && !in.At.Before(frame.Tick):
		r.tick(in.At)
	}
	if in.Action == game.Move {
		r.steering.Queue(frame.View, in.Text)
	}
}

func (r *solo) tick(now time.Time) {
	if r.frame.Phase == game.Running {
		r.manager.metrics.Ticked(now.Sub(r.frame.Tick))
		r.applyOwn(engine.Move{Wait: r.state.Clock(), Text: r.steering.Next()})
	}
	r.scheduleTick(r.frame.Tick, now)
}

// scheduleTick counts from the last deadline, so that the pace does not drift.
// After a stall it counts from now, so that the game never races.
func (r *solo) scheduleTick(last, now time.Time) {
	frame, clock := &r.frame, r.state.Clock()
	frame.Phase, frame.Due, frame.Tick = game.Running, time.Time{}, last.Add(clock)
	if frame.Tick.Before(now) {
		frame.Tick = now.Add(clock)
	}
}

func (r *solo) pause(askingToQuit bool) {
	frame := &r.frame
	r.steering, r.askingToQuit = r.terms.Game.Steering(), askingToQuit
	frame.Phase, frame.Due, frame.Tick = game.Paused, time.Time{}, time.Time{}
	frame.PausesLeft--
	frame.GoingOnUnranks = askingToQuit && frame.PausesLeft == -1 && r.terms.Unranked == ""
}

func (r *solo) resume(now time.Time) {
	frame := &r.frame
	r.askingToQuit, frame.GoingOnUnranks = false, false
	frame.Phase, frame.At, frame.Due, frame.Tick = game.Resuming, now, now.Add(countdown), now.Add(countdown)
}

func (r *solo) pausedTooOften() bool {
	if r.askingToQuit {
		return r.frame.PausesLeft < -1
	}
	return r.frame.PausesLeft < 0
}
