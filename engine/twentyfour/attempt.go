package twentyfour

import (
	"errors"
	"slices"
	"time"

	"example.com/arcade/engine"
)

var (
	errNoSeat  = errors.New("this game has no such seat")
	errNoMove  = errors.New("this game has no such move")
	errLate    = errors.New("too late: the time is up")
	errNotYet  = errors.New("the clock has not run out")
	errRewinds = errors.New("the clock cannot run backwards")
)

// Attempt is one line of a run's record.
type Attempt struct {
	Hand Hand
	// Number counts the hands from 1. After a Timeout the same hand may be tried again.
	Number int
	// Verdict is Right, Wrong or Timeout.
	Verdict Verdict
	// Answer is as typed, less invisible characters and the space around it.
	// It is empty for a skip or a Timeout, and so is Value.
	Answer string
	Value  string
	// Solution is the easiest one. It is given only with Wrong, and never while
	// the hand is in play, or in a contest.
	Solution string
	// At is the time on the run's clock.
	At   time.Duration
	Seat engine.Seat
}

// lastHandEnded is when the hand before that of record[i] ended, or 0 if there was none.
func lastHandEnded(record []Attempt, i int) time.Duration {
	for _, earlier := range slices.Backward(record[:i]) {
		if earlier.Number < record[i].Number {
			return earlier.At
		}
	}
	return 0
}

// attempt judges a player's line, of which a blank one gives the hand up.
// A malformed line is an error.
func attempt(text string, hand Hand) (Attempt, error) {
	if len(text) <= maxInput && tidy(text) == "" {
		return Attempt{Hand: hand, Verdict: Wrong}, nil
	}
	judgement := Judge(text, hand)
	if judgement.Verdict == Invalid {
		return Attempt{}, errors.New(judgement.Message)
	}
	return Attempt{Hand: hand, Verdict: judgement.Verdict, Answer: tidy(text), Value: judgement.Value}, nil
}

// timer keeps the time of a game, from the Wait of its moves.
type timer struct {
	// limit is the full length of the clock; 0 means that none runs.
	limit, left time.Duration
	elapsed     time.Duration
}

func (t *timer) start(limit time.Duration) { t.limit, t.left = limit, limit }

// after returns the timer as a move leaves it, or why the move cannot come then.
func (t timer) after(move engine.Move) (timer, error) {
	// A recording keeps whole milliseconds, and its replay must agree.
	wait := move.Wait.Truncate(time.Millisecond)
	switch {
	case move.Wait < 0:
		return t, errRewinds
	case move.Kind == engine.Timeout && (t.limit == 0 || wait < t.left):
		return t, errNotYet
	case move.Kind == engine.Input && t.limit > 0 && wait >= t.left:
		return t, errLate
	}
	if t.limit > 0 {
		wait = min(wait, t.left)
		t.left -= wait
	}
	t.elapsed += wait
	return t, nil
}
