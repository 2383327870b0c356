package snake

import (
	"errors"
	"time"

	"example.com/arcade/engine"
)

const (
	duelSeats   = 2
	roundsToWin = 2
	mostRounds  = 5

	duelTick      = 120 * time.Millisecond
	countdownTime = 3 * time.Second
	roundTime     = 90 * time.Second
	restTime      = 1500 * time.Millisecond
)

// ErrIgnored answers a turn in a duel that would change nothing: a blank, a
// repeat, a reversal, a fourth in the queue, or one made during a Rest. It is
// no move, but no mistake to tell the player of either.
var ErrIgnored = errors.New("that turn changes nothing")

var (
	errEarlyTimeout = errors.New("the clock has not run out yet")
	errNegativeWait = errors.New("a move cannot come before the last one")
	errUnknownKind  = errors.New("that is no kind of move")
)

// duelStarts are a half turn from each other, on different rows.
var duelStarts = [duelSeats]struct {
	head    Point
	heading Direction
}{
	{Point{4, 6}, Right},
	{Point{15, 13}, Left},
}

type duel struct {
	pit
	seed   engine.Seed
	viewer engine.Seat

	phase Phase
	// clock is the time to the next tick or phase.
	clock     time.Duration
	ticks     int
	ticksLeft int
	food      Point
	served    int

	wins    [duelSeats]int
	rounds  []engine.Seat
	winner  engine.Seat
	forfeit bool
}

func newDuel(setup engine.Setup) *duel {
	m := &duel{seed: setup.Seed, viewer: setup.Seat, winner: engine.Nobody}
	m.startRound()
	return m
}

func inDuel(seat engine.Seat) bool { return seat == 0 || seat == 1 }

func (m *duel) Clock() time.Duration { return m.clock }

func (m *duel) Round() int { return len(m.rounds) }

func (m *duel) Winner() engine.Seat { return m.winner }

func (m *duel) Apply(move engine.Move) error {
	switch {
	case m.phase == Over:
		return engine.ErrOver
	case !inDuel(move.Seat):
		return errNoSuchSeat
	case move.Wait < 0:
		return errNegativeWait
	}
	switch move.Kind {
	case engine.Input:
		return m.turn(move)
	case engine.Timeout:
		return m.timeout(move.Wait)
	case engine.Leave:
		m.leave(move.Seat)
		return nil
	}
	return errUnknownKind
}

func (m *duel) turn(move engine.Move) error {
	to, err := ParseDirection(move.Text)
	if err != nil {
		return err
	}
	s := &m.snakes[move.Seat]
	if m.phase == Rest || !s.steering.Turn(s.heading, to) {
		return ErrIgnored
	}
	// A turn that races the tick still counts, and the tick follows at once:
	// a clock of 0 would mean that it never comes.
	m.clock = max(time.Millisecond, m.clock-move.Wait.Truncate(time.Millisecond))
	return nil
}

func (m *duel) timeout(wait time.Duration) error {
	switch {
	case wait < m.clock:
		return errEarlyTimeout
	case m.phase == Countdown:
		m.phase, m.clock = Playing, duelTick
	case m.phase == Playing:
		m.tick()
	case m.decided():
		m.finish(ahead(m.wins[0], m.wins[1]))
	default:
		m.startRound()
	}
	return nil
}

// leave forfeits, unless the last round has been played.
func (m *duel) leave(seat engine.Seat) {
	if m.decided() {
		m.finish(ahead(m.wins[0], m.wins[1]))
		return
	}
	m.forfeit = true
	m.finish(1 - seat)
}

func (m *duel) startRound() {
	m.pit = newPit(boardSide, boardSide, duelSeats)
	for seat, start := range duelStarts {
		m.place(engine.Seat(seat), straightBody(start.head, start.heading, sharedLength), start.heading)
	}
	m.food = m.openingFood()
	m.grid.set(m.food, foodTile)
	m.phase, m.clock, m.ticksLeft = Countdown, countdownTime, int(roundTime/duelTick)
}

// openingFood is as far from one head as from the other.
func (m *duel) openingFood() Point {
	r := m.seed.Draw("opening", len(m.rounds))
	for {
		p := m.grid.anyCell(r)
		if m.grid.at(p) == emptyTile && p.distance(duelStarts[0].head) == p.distance(duelStarts[1].head) {
			return p
		}
	}
}

func (m *duel) tick() {
	m.clock = duelTick
	m.ticks++
	m.ticksLeft--
	first, second := &m.snakes[0], &m.snakes[1]
	first.heading = first.heading.turned(first.steering.Next())
	second.heading = second.heading.turned(second.steering.Next())
	full := m.advance() && !m.serveFood()
	switch {
	case !first.alive() && !second.alive():
		m.endRound(engine.Nobody)
	case !second.alive():
		m.endRound(0)
	case !first.alive():
		m.endRound(1)
	case full || m.ticksLeft == 0:
		m.endRound(ahead(first.body.len(), second.body.len()))
	}
}

func (m *duel) serveFood() bool {
	food, ok := m.grid.dropFood(m.seed.Draw("food", m.served))
	if ok {
		m.food = food
		m.served++
	}
	return ok
}

func (m *duel) endRound(winner engine.Seat) {
	m.rounds = append(m.rounds, winner)
	if winner != engine.Nobody {
		m.wins[winner]++
	}
	m.phase, m.clock = Rest, restTime
}

func (m *duel) decided() bool {
	return max(m.wins[0], m.wins[1]) == roundsToWin || len(m.rounds) == mostRounds
}

func (m *duel) finish(winner engine.Seat) {
	m.phase, m.clock, m.winner = Over, 0, winner
}

// ahead is the seat that has more.
func ahead(first, second int) engine.Seat {
	switch {
	case first > second:
		return 0
	case second > first:
		return 1
	}
	return engine.Nobody
}
