package run

import (
	"time"

	"example.com/arcade/arcade/internal/game"
)

const (
	// freePauses is how often a ranked run may be paused.
	freePauses = 5
	// A run starts again after a countdown, which is longer on a new connection.
	countdown, longCountdown = 1500 * time.Millisecond, 3 * time.Second
	// stallAfter is how overdue an answer must be for its connection to have stalled.
	stallAfter = 750 * time.Millisecond
)

// pause stops the clock. A pause that the player did not choose, or chose in
// order to quit, counts only if the run goes on: it cannot cost a score its rank.
func (r *solo) pause(countsIfResumed bool) {
	if r.frame.Ended {
		return
	}
	if r.ahead != nil {
		r.dropPrediction()
	}
	r.frame.PausesLeft--
	r.stopClock(countsIfResumed)
}

func (r *solo) stopClock(countsIfResumed bool) {
	frame := &r.frame
	r.countsIfResumed, frame.Phase, frame.Due, frame.Tick = countsIfResumed, game.Paused, time.Time{}, time.Time{}
	// In a contest, a game's own clock only times the wait after a miss.
	if clock := r.state.Clock(); clock > 0 && !r.ticked() && !r.terms.InContest() {
		frame.ClockLeft = clock - r.banked
	}
	frame.GoingOnUnranks = countsIfResumed && frame.PausesLeft == -1 && r.terms.Unranked == ""
}

// overdue reports whether the client is later than some patience in answering,
// and the server's own freeze is not to blame.
func (r *solo) overdue(now time.Time, patience time.Duration) bool {
	return r.link.Overdue(now) > patience && !r.frozenSince(now.Add(-patience-r.link.RoundTrip))
}

func (r *solo) frozenSince(moment time.Time) bool {
	return r.manager.freezes.check().ended.After(moment)
}

// stall pauses a run that its player cannot see.
func (r *solo) stall(now time.Time) {
	if r.frame.Phase == game.Resuming {
		r.stopClock(false) // nothing has moved since the last pause
	} else {
		r.pause(true)
	}
	r.frame.Stalled, r.blindSince = true, now
	r.Lag.Confirm(now, func() {})
}

// unpause is Send for a paused run. It reports whether the input is also a move.
func (r *solo) unpause(in game.Input, now time.Time) (isMove bool) {
	inLines := r.Front != game.FullScreen
	switch {
	case r.link.Confirmed.Before(r.blindSince):
		// The key was pressed before the pause showed.
	case in.Action == game.Continue, in.Action == game.Move && (inLines || !r.frame.GoingOnUnranks):
		r.resume(now, countdown)
		return inLines && in.Text != ""
	}
	return false
}

func (r *solo) resume(now time.Time, wait time.Duration) {
	frame := &r.frame
	r.countsIfResumed, frame.GoingOnUnranks, frame.Stalled = false, false, false
	frame.Phase, frame.At, frame.Due = game.Resuming, now, now.Add(wait)
	switch {
	case r.ahead != nil:
		frame.Tick = frame.Due
	case r.state.Clock() == 0 || r.Front != game.FullScreen:
		r.startClock(now)
	}
}

// startClock goes on from where the clock of a game without ticks had stopped.
func (r *solo) startClock(now time.Time) {
	r.frame.Phase, r.frame.View, r.frame.At, r.banked = game.Running, r.final, now.Add(-r.banked), 0
}

func (r *solo) pausedTooOften() bool {
	if r.countsIfResumed {
		return r.frame.PausesLeft < -1
	}
	return r.frame.PausesLeft < 0
}
