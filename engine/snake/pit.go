package snake

import "example.com/arcade/engine"

// seatSet says yes or no for each seat.
type seatSet [ArenaSeats]bool

// pit is a walled board on which several snakes move at once. It is what the
// duel and the arena have in common.
type pit struct {
	grid   grid
	snakes []rival
}

func newPit(width, height int16, seats int) pit {
	p := pit{newGrid(width, height), make([]rival, seats)}
	for i := range p.snakes {
		p.snakes[i].killer = engine.Nobody
	}
	return p
}

func (p *pit) place(seat engine.Seat, b body, heading Direction) {
	p.snakes[seat] = rival{body: b, heading: heading, aim: heading, killer: engine.Nobody}
	p.grid.fill(b.cells(), tileOf(seat))
}

// fate is what a tick holds for one snake.
type fate struct {
	playing bool
	next    Point
	eats    bool
	// crash is what the snake would hit, and headOn says that this is another
	// head on its way to the same cell.
	crash  Cause
	killer engine.Seat
	headOn bool
	// waits keeps the snake where it is, and alive.
	waits bool
}

// advance moves every living snake one cell, and reports whether any ate.
// Every fate is decided before anything moves, so that no seat goes first. A
// snake that crashes or waits stays where it was.
func (p *pit) advance(mayWait seatSet) (ate bool) {
	var all [ArenaSeats]fate
	fates := all[:len(p.snakes)]
	p.findCrashes(fates)
	p.findWaits(fates, mayWait)
	for i := range fates {
		switch s, f := &p.snakes[i], &fates[i]; {
		case f.waits:
			s.stand(f.crash)
		case f.crash != "":
			s.crash(f.crash, f.killer)
		case f.eats:
			ate = true
		case f.playing:
			p.grid.set(s.body.popTail(), emptyTile)
		}
	}
	for i := range fates {
		if s, f := &p.snakes[i], &fates[i]; s.alive() && !f.waits {
			s.enter(f.next)
			p.grid.set(f.next, tileOf(engine.Seat(i)))
		}
	}
	return ate
}

// findCrashes fills in the fates as if nobody could wait.
func (p *pit) findCrashes(fates []fate) {
	for i := range fates {
		if s := &p.snakes[i]; s.alive() {
			fates[i] = fate{playing: true, next: s.next(), eats: p.grid.at(s.next()) == foodTile}
		}
	}
	for i := range fates {
		seat, f := engine.Seat(i), &fates[i]
		if !f.playing {
			continue
		}
		if f.crash, f.killer = p.obstacle(seat, fates); f.crash != "" {
			continue
		}
		if other := p.headOn(seat, fates); other != engine.Nobody {
			f.crash, f.killer, f.headOn = HitSnake, other, true
		}
	}
}

// obstacle finds what lies in a seat's way. A tail is no obstacle unless its
// snake is about to eat, even if that snake crashes on this tick.
func (p *pit) obstacle(seat engine.Seat, fates []fate) (Cause, engine.Seat) {
	next := fates[seat].next
	switch found := p.grid.at(next); {
	case found == wallTile:
		return HitWall, engine.Nobody
	case !found.solid():
	case next == p.snakes[found.seat()].body.tail() && !fates[found.seat()].eats:
	case found.seat() == seat:
		return HitSelf, engine.Nobody
	default:
		return HitSnake, found.seat()
	}
	return "", engine.Nobody
}

// headOn finds another snake that enters the same cell. Among several it
// chooses by their aim, which says nothing of their seats.
func (p *pit) headOn(seat engine.Seat, fates []fate) engine.Seat {
	found := engine.Nobody
	for i := range fates {
		other := engine.Seat(i)
		if other == seat || !fates[i].playing || fates[i].next != fates[seat].next {
			continue
		}
		if found == engine.Nobody || p.snakes[other].aim < p.snakes[found].aim {
			found = other
		}
	}
	return found
}

// headNear reports whether a living snake other than seat has its head within
// a distance of a cell.
func (p *pit) headNear(cell Point, distance int, seat engine.Seat) bool {
	for i := range p.snakes {
		if s := &p.snakes[i]; engine.Seat(i) != seat && s.alive() && s.body.head().distance(cell) <= distance {
			return true
		}
	}
	return false
}
