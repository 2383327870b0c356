package run

import (
	"cmp"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
)

// A run that moves by ticks shows its player a prediction, in which a turn
// counts for the move that they were looking at. A tick becomes final once the
// client has answered a ping that was sent with it or after it: no earlier turn
// can then be on its way. Only final ticks score, crash, and reach watchers
// and the recording.

// leastTrail is how long the way round a corrected turn stays on show, so that it is no mere blink.
const leastTrail = 100 * time.Millisecond

// steer is Send for such a run. Its front only says that time has passed, so a
// run that has no front stands still.
func (r *solo) steer(in game.Input, now time.Time) {
	frame := &r.frame
	switch {
	case frame.Phase == game.Ready && (in.Action == game.Move || in.Action == game.Continue):
		r.scheduleTick(in.At, now)
		r.checkpoint()
	case frame.Phase == game.Ready:
	case in.Action == game.Pause || in.Action == game.PauseToQuit:
		// A pause that comes after a crash is too late, as a turn would be.
		if seen, end := r.seenBy(in), r.ahead.end(); end < 0 || seen <= end {
			r.finalize(seen)
			r.pause(in.Action == game.PauseToQuit)
		}
	case in.Action == game.Tick && !in.At.Before(frame.Tick):
		r.tick(now)
	}
	if in.Action == game.Move {
		r.turn(in, now)
	}
}

func (r *solo) tick(now time.Time) {
	patience := stallAfter
	if r.ahead.end() >= 0 {
		patience = lag.MaxAllowance
	}
	if r.overdue(now, patience) {
		r.stall(now)
		return
	}
	if r.frame.Phase == game.Running {
		r.manager.metrics.Ticked(now.Sub(r.frame.Tick))
		if r.ghost != nil {
			r.ghost.Step()
		}
		if r.frame.At = now; now.Sub(r.corrected) < leastTrail {
			r.frame.Passed = append(slices.Clip(r.frame.Passed), r.frame.View)
		} else {
			r.frame.Passed = nil
		}
		r.refusedOwn(r.ahead.tick(now, r.ghostNow()))
		r.audience.next()
		r.followPrediction(now)
	}
	r.scheduleTick(r.frame.Tick, now)
}

// scheduleTick counts from the last deadline, so that the pace does not drift.
// After a freeze it counts from now, so that the game never races.
func (r *solo) scheduleTick(last, now time.Time) {
	frame, clock := &r.frame, r.ahead.clock()
	frame.Phase, frame.Due, frame.Tick = game.Running, time.Time{}, last.Add(clock)
	if frame.Tick.Before(now) {
		frame.Tick = now.Add(clock)
	}
}

func (r *solo) lagOff() bool { return r.Account.Player().Settings.LagOff }

// seenBy counts the predicted steps that the player had seen when they pressed a key.
func (r *solo) seenBy(in game.Input) int {
	if r.lagOff() {
		return len(r.ahead.steps)
	}
	return r.ahead.seenAt(in.At.Add(-min(r.link.Quickest, lag.MaxAllowance)))
}

func (r *solo) turn(in game.Input, now time.Time) {
	seen := r.seenBy(in)
	if end := r.ahead.end(); end >= 0 && seen > end {
		// Clients answer in order with their keys. So a turn that is ahead of the
		// answer was pressed in time, however slow it has been.
		crashed, asked := r.ahead.steps[end].at, r.link.Asked
		if asked.IsZero() || asked.After(crashed) || r.lagOff() {
			return
		}
		if seen = end; in.At.Sub(crashed) > lag.MaxAllowance {
			r.stall(now)
			return
		}
	}
	passed, err := r.ahead.turn(r.state, seen, in.Text)
	if r.refusedOwn(err); passed != nil {
		r.frame.Passed, r.corrected = passed, now
		r.followPrediction(now)
	}
}

// followPrediction shows it, and hurries to make it final where somebody is waiting for that.
func (r *solo) followPrediction(now time.Time) {
	if !r.link.Measured() {
		r.finalize(len(r.ahead.steps))
		return
	}
	shown := cmp.Or(r.ahead.shown(), r.final)
	news := r.ahead.end() >= 0 || shown.Standing().Score != r.frame.View.Standing().Score
	if r.frame.View = shown; news || r.public.Heard() {
		r.Lag.Confirm(now, r.confirmed)
	}
}

// confirmed is for an answer that may make a point or a crash final.
func (r *solo) confirmed() {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.manager.recoverWith(r.finishSoon)
	if !r.frame.Ended {
		r.link = r.Lag.Status()
		if r.finalize(r.ahead.until(r.link.Confirmed)); len(r.ahead.steps) == 0 && len(r.audience.waiting) == 1 {
			r.audience.skip() // answers come sooner than ticks, and keep the pace by themselves
		}
		r.publish()
	}
}

// finalize makes the first few predicted steps final.
func (r *solo) finalize(steps int) {
	if steps == 0 {
		return
	}
	for _, s := range r.ahead.steps[:steps] {
		if !r.frame.Ended {
			r.refusedOwn(r.record(s.move))
			r.audience.add(s)
		}
	}
	r.ahead.steps = slices.Delete(r.ahead.steps, 0, steps)
	if len(r.ahead.steps) == 0 || r.frame.Ended {
		r.frame.View = r.final
	}
	if r.predicting() && !r.public.Heard() {
		// Whoever comes to watch starts from here.
		r.audience.skip()
		r.public.Set(r.publicFrame())
	}
}

// dropPrediction goes back to the last final step.
func (r *solo) dropPrediction() {
	r.ahead, r.frame.View, r.frame.Passed = newPrediction(r.terms.Game, r.state), r.final, nil
	if r.ghost != nil {
		r.ghost.Seek(r.moves.Len())
	}
}

// audience paces the final steps for watchers, since answers make them final in bursts.
type audience struct {
	shown   step
	waiting []step
}

func (a *audience) add(final step) { a.waiting = append(a.waiting, final) }

// next shows one more step, or a few if the watchers are far behind.
func (a *audience) next() { a.show(min(len(a.waiting), 1+len(a.waiting)/8)) }

func (a *audience) skip() { a.show(len(a.waiting)) }

func (a *audience) show(steps int) {
	if steps > 0 {
		a.shown = a.waiting[steps-1]
		a.waiting = slices.Delete(a.waiting, 0, steps)
	}
}

// predicting reports whether the player's frame may be ahead of the final game.
func (r *solo) predicting() bool {
	return r.ahead != nil && r.frame.Phase == game.Running && !r.frame.Ended
}

// publicFrame is the player's, less the prediction.
func (r *solo) publicFrame() game.Frame {
	frame := r.frame
	if frame.Passed = nil; r.predicting() {
		shown := r.audience.shown
		frame.View, frame.Ghost, frame.Score = shown.view, shown.ghost, shown.view.Standing().Score
	} else {
		r.audience = audience{shown: step{view: r.final, ghost: frame.Ghost}}
	}
	return frame
}
