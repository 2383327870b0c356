package run

import (
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/engine"
)

// A game without ticks times out on the run's own timer, with or without a front.

// allowance is what an answer's time is counted less. Keys that need no
// thought are pressed without waiting for the screen, so distance costs them nothing.
func (r *solo) allowance() time.Duration {
	if r.terms.Game.Pacing != game.Puzzle {
		return 0
	}
	return r.link.Allowance()
}

// waited is how long the clock has run since the last move.
func (r *solo) waited(now time.Time) time.Duration {
	if r.frame.Phase != game.Running || r.frame.Ended {
		return r.banked
	}
	return max(0, now.Sub(r.frame.At))
}

// runClock does what was due by a moment.
func (r *solo) runClock(now time.Time) {
	frame := &r.frame
	postpone(r.manager.freezes.since(&r.frozen), &frame.At, &frame.Due, &r.deadline)
	switch {
	case frame.Due.IsZero():
		return
	case frame.Phase == game.Resuming && !now.Before(frame.Due):
		r.startClock(time.Now())
	case frame.Phase != game.Running:
		return
	case !r.timedOut.IsZero() && r.link.Confirmed.Before(r.timedOut) && r.overdue(now, stallAfter):
		// Nobody was there to see that timeout, and they lose no more than the one.
		r.stall(time.Now())
	case !now.Before(frame.Due.Add(r.allowance())):
		r.timeOut()
	default:
		return
	}
	r.publish()
}

func (r *solo) timeOut() {
	r.refusedOwn(r.apply(engine.Move{Kind: engine.Timeout, Wait: r.state.Clock()}))
	if r.link.Measured() && (r.Front == game.FullScreen || r.hold != nil) {
		r.timedOut = r.frame.At
		r.Lag.Confirm(r.timedOut, func() {})
	}
}

func (r *solo) wake() {
	defer r.changed.Notify()
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.manager.recoverWith(r.finishSoon)
	if r.frame.Ended {
		return
	}
	now := time.Now()
	if r.link = r.Lag.Status(); !r.ticked() {
		// An answer that arrived in time may still be on its way through its front.
		r.runClock(now.Add(-lag.Grace))
	}
	if r.entry != nil {
		r.followContest()
	}
	r.frame.Ended = r.frame.Ended || !time.Now().Before(r.deadline)
	r.publish()
}

func (r *solo) setTimer() {
	now, frame := time.Now(), &r.frame
	next, running := r.deadline, frame.Phase == game.Running
	switch clock := r.state.Clock(); {
	case frame.Phase == game.Resuming:
		next = game.Earliest(next, frame.Due.Add(lag.Grace))
	case clock > 0 && running:
		frame.Due = frame.At.Add(clock)
		next = game.Earliest(next, frame.Due.Add(r.allowance()+lag.Grace))
	default:
		frame.Due = time.Time{}
	}
	if running && r.link.Confirmed.Before(r.timedOut) {
		next = game.Earliest(next, now.Add(stallAfter))
	}
	if r.ghost != nil && r.terms.Game.Pacing == game.Puzzle {
		elapsed := r.moves.Elapsed() + r.waited(now)
		r.ghost.CatchUp(elapsed)
		if wait, more := r.ghost.Next(); more && running {
			next = game.Earliest(next, now.Add(r.ghost.Elapsed()+wait-elapsed))
		}
	}
	r.timer.Reset(next.Sub(now))
}
