package snake

import (
	"time"

	"example.com/arcade/engine"
)

const (
	// sharedLength is how long a snake starts in a duel or the arena. No head is
	// then also a tail, so two heads that swap cells each hit a body.
	sharedLength = 3
	sharedTick   = 120 * time.Millisecond
)

// rival is one snake among several.
type rival struct {
	body body
	// heading is the way that it last moved, so it agrees with the neck. aim is
	// the way that it tries next, and differs while it waits to make a turn.
	heading, aim Direction
	steering     Steering
	wait         wait
	end          Cause
	killer       engine.Seat
}

func (s *rival) alive() bool { return s.end == "" && s.body.len() > 0 }

func (s *rival) next() Point { return s.body.head().step(s.aim) }

// queueTurn is [Steering.Turn], but a snake that waits to make a turn may take
// any other way instead, except into its neck.
func (s *rival) queueTurn(to Direction) bool {
	if s.aim == s.heading || s.steering.queued > 0 {
		return s.steering.Turn(s.heading, to)
	}
	if to != s.heading && to != s.aim.opposite() {
		return false
	}
	s.steering.push(to)
	return true
}

func (s *rival) takeTurn() {
	if to := s.steering.Next(); to != Straight {
		s.aim = to
	}
}

func (s *rival) enter(next Point) {
	s.body.pushHead(next)
	s.heading = s.aim
	s.wait.move()
}

func (s *rival) crash(into Cause, killer engine.Seat) {
	s.heading, s.end, s.killer = s.aim, into, killer
}

// stand spends a tick waiting. The queued turns counted on a move that was not
// made, so they are judged again.
func (s *rival) stand(before Cause) {
	s.wait.stand(before)
	queued := s.steering
	s.steering = Steering{}
	for queued.queued > 0 {
		s.queueTurn(queued.Next())
	}
}

func (s *rival) waiting() bool { return s.alive() && s.wait.before != "" }

// crashIfWaiting is for the duel, which names no killers.
func (s *rival) crashIfWaiting() {
	if s.waiting() {
		s.crash(s.wait.before, engine.Nobody)
	}
}
