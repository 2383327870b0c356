package run

import (
	"slices"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/engine"
)

// In a duel of puzzles, an answer's time is its arrival less its player's
// allowance. The match runs behind by the larger allowance, so that when it
// takes an answer, no earlier one can still be on its way.

// leastDelay is the least allowance that is worth making the other player wait for.
const leastDelay = 5 * time.Millisecond

// answer is a move that waits for its turn.
type answer struct {
	at   time.Time
	move engine.Move
}

func (m *match) puzzle() bool { return m.game.Pacing == game.Puzzle }

// allowance is what a seat's answers are counted less. If either player gets one, both do.
func (m *match) allowance(seat engine.Seat) time.Duration {
	return min(m.links[seat].Allowance(), m.delay())
}

// delay is how far behind the match runs.
func (m *match) delay() time.Duration {
	if delay := max(m.links[0].Allowance(), m.links[1].Allowance()); m.puzzle() && delay >= leastDelay {
		return delay
	}
	return 0
}

// timeoutDelay also allows for an answer that is still on its way through its front.
func (m *match) timeoutDelay() time.Duration {
	if !m.puzzle() || m.resting {
		return 0
	}
	return m.delay() + lag.Grace
}

// input takes a move that arrived at a moment, now or when its turn comes.
func (m *match) input(arrived time.Time, move engine.Move) error {
	at := arrived.Add(-m.allowance(move.Seat))
	for _, earlier := range m.answers {
		if earlier.move.Seat == move.Seat && earlier.at.After(at) {
			at = earlier.at
		}
	}
	if !at.After(time.Now().Add(-m.delay())) {
		m.takeAnswers(at)
		return m.applyAt(at, move)
	}
	if err := m.try(move); err != nil {
		return err
	}
	m.answers = append(m.answers, answer{at, move})
	slices.SortStableFunc(m.answers, func(a, b answer) int { return a.at.Compare(b.at) })
	return nil
}

// try makes a move on the seat's own copy of the match, so that a slip is pointed out at once.
func (m *match) try(move engine.Move) (err error) {
	trial := m.trials[move.Seat]
	if trial == nil {
		if trial, err = engine.Replay(m.game.Rules, m.recording); err != nil {
			return err
		}
		for _, earlier := range m.answers {
			if earlier.move.Seat == move.Seat {
				_ = trial.Apply(earlier.move) // if it is refused now, it will be when its turn comes
			}
		}
		m.trials[move.Seat] = trial
	}
	return trial.Apply(move)
}

// takeAnswers applies those that were given by a moment.
func (m *match) takeAnswers(by time.Time) {
	for len(m.answers) > 0 && !m.answers[0].at.After(by) {
		next := m.answers[0]
		m.answers = m.answers[1:]
		_ = m.applyAt(next.at, next.move) // the view shows what came before it
	}
}

// tellAllowances is for a game that moves by ticks, whose own rules make up for lag.
func (m *match) tellAllowances() {
	const step = 10 * time.Millisecond
	for seat, link := range m.links {
		if allowance := link.Allowance(); (allowance - m.told[seat]).Abs() >= step {
			m.told[seat] = allowance
			// Rules that take no allowance refuse it, and play on.
			_ = m.apply(engine.Move{Kind: engine.Allowance, Seat: engine.Seat(seat), Text: strconv.FormatInt(allowance.Milliseconds(), 10)})
		}
	}
}
