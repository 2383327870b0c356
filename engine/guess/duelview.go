package guess

import (
	"slices"
	"time"

	"example.com/arcade/engine"
)

// Phase is how far a duel has come.
type Phase uint8

// The phases, in their order.
const (
	Countdown Phase = iota
	Playing
	Over
)

// DuelView is a duel as one seat, or a watcher, sees it.
type DuelView struct {
	// Seat is the viewer's; a watcher's is engine.Nobody.
	Seat             engine.Seat
	Phase            Phase
	Digits, MaxTries int
	// Players is indexed by seat.
	Players [2]Duellist
	// Left is what remains of the countdown.
	Left time.Duration
	// Limit is the time allowed for each try.
	Limit time.Duration
	// Secret is empty until the duel is over.
	Secret string
	// Winner is engine.Nobody until the duel is over, and after a draw.
	Winner engine.Seat
	// Forfeit is set when the loser left.
	Forfeit bool
}

// Duellist is one side of a duel.
type Duellist struct {
	// Tries show their guesses only to their own player until the duel is over.
	Tries []Try
	// Left is the time for the current try, as of the duel's last move.
	Left   time.Duration
	Solved bool
	// Done is set once the player has found the secret or used every try.
	Done bool
}

// Standing scores the viewer as the daily would, whoever wins.
func (v DuelView) Standing() engine.Standing {
	standing := engine.Standing{Over: v.Phase == Over}
	if seated(v.Seat) && v.Players[v.Seat].Solved {
		standing.Score = points(v.MaxTries, len(v.Players[v.Seat].Tries))
	}
	return standing
}

func (d *duel) View() engine.View { return d.ViewFrom(d.state.Seat) }

func (d *duel) ViewFrom(viewer engine.Seat) engine.View {
	view := d.state
	view.Seat = viewer
	if view.Phase == Over {
		view.Secret = d.secret
	}
	for seat := range view.Players {
		tries := slices.Clone(view.Players[seat].Tries)
		if view.Phase != Over && engine.Seat(seat) != viewer {
			for i := range tries {
				tries[i].Guess = ""
			}
		}
		view.Players[seat].Tries = tries
	}
	return view
}
