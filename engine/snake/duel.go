package snake

import (
	"errors"
	"strconv"
	"time"

	"example.com/arcade/engine"
)

const (
	duelSeats   = 2
	roundsToWin = 2
	mostRounds  = 5

	duelTick      = sharedTick
	countdownTime = 3 * time.Second
	roundTime     = 90 * time.Second
	restTime      = 1500 * time.Millisecond
)

// ErrIgnored answers a turn in a duel that would change nothing: a blank, a
// repeat, a reversal, a fourth in the queue, one made during a Rest, or one
// too late for a snake that waits in front of a crash. It is no move, but no
// mistake to tell the player of either.
var ErrIgnored = errors.New("that turn changes nothing")

var (
	errEarlyTimeout = errors.New("the clock has not run out yet")
	errNegativeWait = errors.New("a move cannot come before the last one")
	errUnknownKind  = errors.New("that is no kind of move")
	errBadAllowance = errors.New("an allowance is a whole number of milliseconds")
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
	seed       engine.Seed
	viewer     engine.Seat
	version    int
	allowances [duelSeats]time.Duration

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
	m := &duel{seed: setup.Seed, viewer: setup.Seat, version: setup.Version, winner: engine.Nobody}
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
	case engine.Allowance:
		return m.allow(move)
	}
	return errUnknownKind
}

func (m *duel) turn(move engine.Move) error {
	to, err := ParseDirection(move.Text)
	if err != nil {
		return err
	}
	s := &m.snakes[move.Seat]
	late := s.wait.tooLate(m.allowances[move.Seat], m.sinceTick()+move.Wait.Truncate(time.Millisecond))
	if m.phase == Rest || late || !s.queueTurn(to) {
		return ErrIgnored
	}
	m.runClock(move.Wait)
	return nil
}

func (m *duel) allow(move engine.Move) error {
	if m.version < waitingVersion {
		return errUnknownKind
	}
	ms, err := strconv.ParseUint(move.Text, 10, 64)
	if err != nil {
		return errBadAllowance
	}
	m.allowances[move.Seat] = time.Duration(min(ms, uint64(mostAllowance.Milliseconds()))) * time.Millisecond
	m.runClock(move.Wait)
	return nil
}

// runClock lets a move that races the tick count, and the tick follow at once:
// a clock of 0 would mean that it never comes.
func (m *duel) runClock(wait time.Duration) {
	m.clock = max(time.Millisecond, m.clock-wait.Truncate(time.Millisecond))
}

// sinceTick is the time from the last tick to the last move, while Playing.
func (m *duel) sinceTick() time.Duration { return duelTick - m.clock }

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
	first.takeTurn()
	second.takeTurn()
	full := m.advance(m.mayWait(m.allowances[:])) && !m.serveFood()
	if first.alive() && second.alive() && !full && m.ticksLeft > 0 {
		return
	}
	// Or a long allowance would win a round that both snakes have lost.
	first.crashIfWaiting()
	second.crashIfWaiting()
	switch {
	case !first.alive() && !second.alive():
		m.endRound(engine.Nobody)
	case !second.alive():
		m.endRound(0)
	case !first.alive():
		m.endRound(1)
	default:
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
