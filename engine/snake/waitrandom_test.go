package snake

import (
	"time"

	"example.com/arcade/engine"
)

func anyTime(r *engine.Rand, below time.Duration) time.Duration {
	return time.Duration(r.IntN(int(below.Milliseconds()))) * time.Millisecond
}

// laggyStep is busyStep with allowances that change, and many more fumbles.
func laggyStep(f *Field, r *engine.Rand) engine.Move {
	for seat := range engine.Seat(ArenaSeats) {
		if r.IntN(10) == 0 {
			f.Allow(seat, anyTime(r, 500*time.Millisecond))
		}
		if r.IntN(6) == 0 {
			f.TurnAfter(seat, compass[r.IntN(4)], anyTime(r, ArenaTick))
		}
	}
	return busyStep(f, r)
}
