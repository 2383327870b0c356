package snake

import (
	"time"

	"example.com/arcade/engine"
)

// Shield has every snake that spawns from now on be safe for a while: in front
// of any crash it stands still, and so does a snake that it meets head on.
//
// Lives on a field with shields need version 2 of the rules, and replay as waits.
func (f *Field) Shield(span time.Duration) { f.shieldTicks = int(span / ArenaTick) }

func (f *Field) safe(seat engine.Seat) bool { return f.alive(seat) && f.ticks < f.safeUntil[seat] }

func (f *Field) safeFor(seat engine.Seat) time.Duration {
	if !f.safe(seat) {
		return 0
	}
	return time.Duration(f.safeUntil[seat]-f.ticks) * ArenaTick
}

// shielded finds the snakes that stand for free on the next tick. A snake that
// cannot wait would take its opposite with it, so those are among them.
func (f *Field) shielded() (free seatSet) {
	var fates [ArenaSeats]fate
	for seat := range engine.Seat(ArenaSeats) {
		free[seat] = f.safe(seat)
	}
	if free == (seatSet{}) {
		return free
	}
	f.findCrashes(fates[:])
	for seat := range engine.Seat(ArenaSeats) {
		for other := range engine.Seat(ArenaSeats) {
			free[other] = free[other] || f.safe(seat) && meet(seat, other, fates[:])
		}
	}
	return free
}
