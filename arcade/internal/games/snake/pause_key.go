package snake

import (
	"time"

	"example.com/arcade/arcade/internal/game"
)

const (
	// A key that is held repeats: first within repeatDelay, and then within each repeatGap.
	repeatDelay = 700 * time.Millisecond
	repeatGap   = 120 * time.Millisecond
)

// pauseKey makes one press of a pause key that is held, since a run has few pauses.
// A terminal does not say when a key is let go, and the first repeat looks like
// a quick second press. So such a press waits a moment, and counts if no more follow.
type pauseKey struct {
	last time.Time
	// waiting is sent at due, unless that is zero.
	waiting game.Action
	due     time.Time
}

func (k *pauseKey) press(action game.Action, at time.Time, send game.Send) {
	gap := at.Sub(k.last)
	switch k.last = at; {
	case gap < repeatGap:
		k.due = time.Time{}
	case gap < repeatDelay:
		k.waiting, k.due = action, at.Add(repeatGap)
	default:
		_ = send(action, "") // refused only where there is nothing to pause or resume
	}
}

// flush sends the press that waits, if one does.
func (k *pauseKey) flush(send game.Send) {
	if !k.due.IsZero() {
		k.due = time.Time{}
		_ = send(k.waiting, "")
	}
}

// release is for any other key, which ends the repeating.
func (k *pauseKey) release(send game.Send) {
	k.flush(send)
	k.last = time.Time{}
}
