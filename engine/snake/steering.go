package snake

// Steering holds up to three turns that came faster than the ticks, so that a
// quick U-turn is neither lost nor fatal. Its zero value is empty.
type Steering struct {
	turns  [3]Direction
	queued uint8
}

// Turn queues a turn for a snake that now has the given heading. It reports
// false, and does nothing, when the queue is full or the turn would repeat or
// reverse the one before it.
func (s *Steering) Turn(heading, to Direction) bool {
	if s.queued > 0 {
		heading = s.turns[s.queued-1]
	}
	if int(s.queued) == len(s.turns) || !heading.canTurn(to) {
		return false
	}
	s.push(to)
	return true
}

func (s *Steering) push(to Direction) {
	s.turns[s.queued] = to
	s.queued++
}

// Next takes the turn for this tick: [Straight] when there is none.
func (s *Steering) Next() Direction {
	if s.queued == 0 {
		return Straight
	}
	next := s.turns[0]
	s.turns = [3]Direction{s.turns[1], s.turns[2]}
	s.queued--
	return next
}
