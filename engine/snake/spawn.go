package snake

import "example.com/arcade/engine"

const (
	// A new snake has spawnRunway clear cells ahead, and no other head within
	// spawnBerth of its own: time for its player to find it.
	spawnRunway = 12
	spawnBerth  = 6
	spawnTries  = 200
)

// spawnAll serves the seats in a drawn order, so that none has first choice.
func (f *Field) spawnAll(tick orders) {
	seats := make([]engine.Seat, 0, ArenaSeats)
	for i, given := range tick {
		if given == spawnOrder {
			seats = append(seats, engine.Seat(i))
		}
	}
	if len(seats) == 0 {
		return
	}
	r := f.seed.Draw("spawn", f.ticks)
	for left := len(seats); left > 0; left-- {
		drawn := r.IntN(left)
		f.spawn(seats[drawn], r)
		seats[drawn] = seats[left-1]
	}
}

func (f *Field) spawn(seat engine.Seat, r *engine.Rand) {
	for range spawnTries {
		head, heading := f.grid.anyCell(r), compass[r.IntN(len(compass))]
		if f.safeStart(head, heading) {
			f.place(seat, straightBody(head, heading, sharedLength), heading)
			f.joining[seat], f.safeUntil[seat] = false, f.ticks+f.shieldTicks
			return
		}
	}
}

func (f *Field) safeStart(head Point, heading Direction) bool {
	behind, ahead := head, head
	for range sharedLength {
		if f.grid.at(behind) != emptyTile || f.headNear(behind, spawnBerth, engine.Nobody) {
			return false
		}
		behind = behind.step(heading.opposite())
	}
	for range spawnRunway {
		if ahead = ahead.step(heading); f.grid.at(ahead).solid() {
			return false
		}
	}
	return true
}
