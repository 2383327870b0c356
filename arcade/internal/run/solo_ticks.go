package run

import (
	"cmp"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/alarm"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
)

// A run that moves by ticks shows its player a prediction, in which a turn
// counts for the move that they were looking at. A tick becomes final once the
// client has answered a ping that was sent with it or after it: no earlier turn
// can then be on its way. Only final ticks score, crash, and reach watchers
// and the recording.

const (
	// leastTrail is how long the way round a corrected turn stays on show, so that it is no mere blink.
	leastTrail = 100 * time.Millisecond
	// recovery is how long after a hiccup a crash is still put down to it.
	recovery = 500 * time.Millisecond
)

// sample pings twice as often with the frames of a moving game, since a stall between
// two pings goes unnoticed. A server that is behind does without the extra ones.
func (r *solo) sample(in game.Input, now time.Time) lag.Status {
	if in.Action != game.Tick || !r.predicting() {
		return r.Lag.Sample(now, sampleEvery)
	}
	if now.Sub(r.frame.Tick) > alarm.BehindAfter {
		r.Lag.SkipSample(now, sampleEvery/2)
	}
	return r.Lag.Sample(now, sampleEvery/2)
}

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
		patience = lag.Hiccup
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
		r.frame.At = now
		if now.Sub(r.corrected) < leastTrail {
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
	r.Lag.Ticked(now, frame.Tick)
}

func (r *solo) lagOff() bool { return r.Account.Player().Settings.LagOff }

// seenBy counts the predicted steps that the player had seen when they pressed a key.
func (r *solo) seenBy(in game.Input) int {
	if r.lagOff() {
		return len(r.ahead.steps)
	}
	return r.ahead.seenAt(in.At.Add(-r.link.Behind()))
}

func (r *solo) turn(in game.Input, now time.Time) {
	seen := r.seenBy(in)
	if end := r.ahead.end(); end >= 0 && seen > end {
		switch r.lateTurn(in, r.ahead.steps[end].at) {
		case tooLate:
			return
		case stalled:
			r.stall(now)
			return
		}
		seen = end
	}
	passed, err := r.ahead.turn(r.state, seen, in.Text)
	r.refusedOwn(err)
	if passed != nil {
		r.frame.Passed, r.corrected = passed, now
		r.followPrediction(now)
	}
}

type lateness uint8

const (
	inTime lateness = iota
	tooLate
	stalled
)

// lateTurn judges a turn that by the usual round trip was pressed after a crash.
// Clients answer in order with their keys, so one that is ahead of the answer to
// the crash's ping was pressed before it, and held up on its way.
func (r *solo) lateTurn(in game.Input, crashed time.Time) lateness {
	switch asked := r.link.Asked; {
	case asked.IsZero() || asked.After(crashed) || r.lagOff():
		return tooLate
	case in.At.Sub(crashed) > lag.MaxAllowance && !r.frozenSince(crashed):
		return stalled
	}
	return inTime
}

// followPrediction shows it, and hurries to make it final where somebody is waiting for that.
func (r *solo) followPrediction(now time.Time) {
	if !r.link.Measured() {
		r.finalize(len(r.ahead.steps))
		return
	}
	shown := cmp.Or(r.ahead.shown(), r.final)
	news := r.ahead.end() >= 0 || shown.Standing().Score != r.frame.View.Standing().Score
	r.frame.View = shown
	// Watchers must not take up the lane that a crash may need.
	if free := r.link.Asked.IsZero() || r.link.Asked.Equal(now); news || free && r.public.Heard() {
		r.Lag.Confirm(now, r.confirmed)
	}
}

// confirmed is for an answer that somebody is waiting for.
func (r *solo) confirmed() {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.manager.recoverWith(r.finishSoon)
	if r.frame.Ended {
		return
	}
	r.link = r.Lag.Status()
	r.settle(time.Now())
	if len(r.ahead.steps) == 0 && len(r.audience.waiting) == 1 {
		r.audience.skip() // answers come sooner than ticks, and keep the pace by themselves
	}
	r.publish()
}

// settle makes final what the client has answered for, unless that is a crash
// which came of a hiccup in the connection.
func (r *solo) settle(now time.Time) {
	answered := r.ahead.until(r.link.Confirmed)
	if end := r.ahead.end(); 0 <= end && end < answered {
		if since := r.ahead.steps[end].at.Add(-recovery); r.link.Hiccupped.After(since) && !r.frozenSince(since) {
			r.stall(now)
			r.changed.Notify()
			return
		}
	}
	r.finalize(answered)
}

// finalize makes the first few predicted steps final.
func (r *solo) finalize(steps int) {
	if steps == 0 {
		return
	}
	for _, s := range r.ahead.steps[:steps] {
		if !r.frame.Ended {
			r.refusedOwn(r.record(s.move, s.view))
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
	frame.Passed = nil
	if r.predicting() {
		shown := r.audience.shown
		frame.View, frame.Ghost, frame.Score = shown.view, shown.ghost, shown.view.Standing().Score
	} else {
		r.audience = audience{shown: step{view: r.final, ghost: frame.Ghost}}
	}
	return frame
}
