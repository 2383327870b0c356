package game

import (
	"cmp"
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine"
)

// Tape plays a stored run back move by move, as a replay or a ghost. It is
// not safe for concurrent use.
type Tape struct {
	Run  domain.Run
	Game *Definition

	recording engine.Recording
	playing   engine.Game
	cursor    *engine.Cursor
	next      engine.Move
	more      bool
	moves     int
	elapsed   time.Duration
}

// NewTape opens a run before its first move.
func NewTape(def *Definition, run domain.Run) (*Tape, error) {
	t := &Tape{Run: run, Game: def}
	err := t.recording.UnmarshalBinary(run.Recording)
	if err == nil {
		err = t.rewind()
	}
	if err != nil {
		return nil, fmt.Errorf("opening run %s: %w", run.ID, err)
	}
	return t, nil
}

func (t *Tape) rewind() error {
	playing, err := t.Game.New(t.recording.Setup)
	if err != nil {
		return err
	}
	t.playing, t.cursor, t.moves, t.elapsed = playing, t.recording.Moves.Cursor(), 0, 0
	t.next, t.more = t.cursor.Next()
	return nil
}

// Setup is what the run started from. Its seed must never be shown.
func (t *Tape) Setup() engine.Setup { return t.recording.Setup }

// Next is how long the clock runs before the next move, if there is one.
func (t *Tape) Next() (wait time.Duration, more bool) { return t.next.Wait, t.more }

// Ended reports whether every move is made.
func (t *Tape) Ended() bool { return !t.more }

// Step makes the next move, and reports whether there was one.
func (t *Tape) Step() bool {
	if !t.more || t.playing.Apply(t.next) != nil {
		t.more = false
		return false
	}
	t.moves++
	t.elapsed += t.next.Wait
	t.next, t.more = t.cursor.Next()
	return true
}

// Seek goes to just after the n-th move, or as near as there is.
func (t *Tape) Seek(n int) {
	if n < t.moves && t.rewind() != nil {
		return
	}
	for more := true; more && t.moves < n; {
		more = t.Step()
	}
}

// CatchUp makes every move up to a time on the run's clock.
func (t *Tape) CatchUp(elapsed time.Duration) {
	for t.more && t.elapsed+t.next.Wait <= elapsed {
		t.Step()
	}
}

// Position is how many moves are made, and how many there are.
func (t *Tape) Position() (made, all int) { return t.moves, t.recording.Moves.Len() }

// Elapsed is the run's clock at the last move made.
func (t *Tape) Elapsed() time.Duration { return t.elapsed }

// View is the game at this point, with no secret revealed.
func (t *Tape) View() engine.View { return t.playing.View() }

// Frame is what the player saw at this point. At the end it has a Result.
func (t *Tape) Frame() Frame {
	frame := Frame{View: t.playing.View(), Seat: t.recording.Setup.Seat, Names: t.names(), Ended: !t.more}
	frame.Score = frame.View.Standing().Score
	if t.more {
		return frame
	}
	frame.View = t.Game.LastView(t.playing)
	frame.Result = &Result{View: frame.View}
	frame.Result.Run = t.Run
	if match, ok := t.playing.(engine.Match); ok {
		frame.Result.Outcome = Drawn
		if frame.View.Standing().Over {
			frame.Result.Outcome = OutcomeFor(t.recording.Setup.Seat, match.Winner())
		}
	}
	return frame
}

// End runs the tape out and returns the last view.
func (t *Tape) End() engine.View {
	t.Seek(t.recording.Moves.Len())
	return t.Frame().View
}

func (t *Tape) names() []string {
	seat := int(t.recording.Setup.Seat)
	names := make([]string, max(seat+1, 2))
	names[seat] = t.Run.Name
	if t.Run.Mode == engine.Duel {
		names[1-seat] = cmp.Or(t.Run.Opponent, "opponent")
	}
	return names
}
