package snake

import "time"

// repeatDelay is longer than a keyboard waits before a held key repeats, and between repeats.
const repeatDelay = 700 * time.Millisecond

// pauseKey makes one press of a pause key that is held, since a run has few pauses.
// A terminal does not say when a key is let go, so a quick second press is a repeat too.
type pauseKey struct{ last time.Time }

// press reports whether a press is a new one, and not a repeat.
func (k *pauseKey) press(at time.Time) (isNew bool) {
	isNew = at.Sub(k.last) >= repeatDelay
	k.last = at
	return isNew
}

// release is for any other key, which ends the repeating.
func (k *pauseKey) release() { k.last = time.Time{} }
