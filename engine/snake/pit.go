package snake

import "example.com/arcade/engine"

// sharedLength is how long a snake starts in a duel or the arena. No head is
// then also a tail, so two heads that swap cells each hit a body.
const sharedLength = 3

// rival is one snake among several.
type rival struct {
	body     body
	heading  Direction
	steering Steering
	end      Cause
	killer   engine.Seat
}

func (s *rival) alive() bool { return s.end == "" && s.body.len() > 0 }

func (s *rival) next() Point { return s.body.head().step(s.heading) }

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
	p.snakes[seat] = rival{body: b, heading: heading, killer: engine.Nobody}
	p.grid.fill(b.cells(), tileOf(seat))
}

// fate is what a tick holds for one snake.
type fate struct {
	moving bool
	next   Point
	eats   bool
	end    Cause
	killer engine.Seat
}

// advance moves every living snake one cell, and reports whether any ate.
// Every fate is decided before anything moves, so that no seat goes first. A
// snake that crashes stays where it was.
func (p *pit) advance() (ate bool) {
	var all [ArenaSeats]fate
	fates := all[:len(p.snakes)]
	for i := range fates {
		if s := &p.snakes[i]; s.alive() {
			fates[i] = fate{moving: true, next: s.next(), eats: p.grid.at(s.next()) == foodTile}
		}
	}
	for i := range fates {
		if fates[i].moving {
			fates[i].end, fates[i].killer = p.collision(engine.Seat(i), fates)
		}
	}
	for i := range fates {
		switch s, f := &p.snakes[i], &fates[i]; {
		case f.end != "":
			s.end, s.killer = f.end, f.killer
		case f.eats:
			ate = true
		case f.moving:
			p.grid.set(s.body.popTail(), emptyTile)
		}
	}
	for i := range fates {
		if s := &p.snakes[i]; s.alive() {
			s.body.pushHead(fates[i].next)
			p.grid.set(fates[i].next, tileOf(engine.Seat(i)))
		}
	}
	return ate
}

// collision finds what a seat is about to hit. A tail is no obstacle unless
// its snake is about to eat, even if that snake crashes on this tick.
func (p *pit) collision(seat engine.Seat, fates []fate) (Cause, engine.Seat) {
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
	if other := p.headOn(seat, fates); other != engine.Nobody {
		return HitSnake, other
	}
	return "", engine.Nobody
}

// headOn finds another snake that enters the same cell. Among several it
// chooses by heading, which says nothing of their seats.
func (p *pit) headOn(seat engine.Seat, fates []fate) engine.Seat {
	found := engine.Nobody
	for i := range fates {
		other := engine.Seat(i)
		if other == seat || !fates[i].moving || fates[i].next != fates[seat].next {
			continue
		}
		if found == engine.Nobody || p.snakes[other].heading < p.snakes[found].heading {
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
