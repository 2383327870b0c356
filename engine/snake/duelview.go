package snake

import (
	"slices"
	"time"

	"example.com/arcade/engine"
)

// Phase is the part of a duel that is under way.
type Phase uint8

// Each round has a Countdown, is Playing, and then has a Rest that shows how
// it ended. After the last Rest the duel is Over.
const (
	Countdown Phase = iota
	Playing
	Rest
	Over
)

// Contender is one snake of a duel.
type Contender struct {
	// Body is head first. After a crash it is where it was just before, and
	// the other snake's head may lie on its tail.
	Body []Point
	// Heading is the way that the snake last moved, or crashed.
	Heading Direction
	// End stays empty when a round runs out of time, unless the snake was
	// waiting in front of a crash.
	End Cause
}

// DuelView is a picture of a duel.
type DuelView struct {
	// Seat is the viewer's: engine.Nobody for a watcher.
	Seat          engine.Seat
	Phase         Phase
	Width, Height int
	Snakes        [2]Contender
	Food          Point
	Wins          [2]int
	// Rounds has the winner of each decided round: engine.Nobody for a draw.
	Rounds []engine.Seat
	// Ticks counts those of all rounds.
	Ticks int
	// Left is how long the phase can still last: while Playing, the round.
	Left time.Duration
	// Winner is engine.Nobody until the duel is Over, and after a draw.
	Winner engine.Seat
	// Forfeit says that the loser left.
	Forfeit bool
}

// Standing gives the rounds that the viewer has won.
func (v DuelView) Standing() engine.Standing {
	standing := engine.Standing{Over: v.Phase == Over}
	if inDuel(v.Seat) {
		standing.Score = v.Wins[v.Seat]
	}
	return standing
}

func (m *duel) View() engine.View { return m.ViewFrom(m.viewer) }

func (m *duel) ViewFrom(seat engine.Seat) engine.View {
	if !inDuel(seat) {
		seat = engine.Nobody
	}
	view := DuelView{
		Seat:    seat,
		Phase:   m.phase,
		Width:   boardSide,
		Height:  boardSide,
		Food:    m.food,
		Wins:    m.wins,
		Rounds:  slices.Clip(m.rounds),
		Ticks:   m.ticks,
		Left:    m.clock,
		Winner:  m.winner,
		Forfeit: m.forfeit,
	}
	if m.phase == Playing {
		view.Left += time.Duration(m.ticksLeft-1) * duelTick
	}
	for i := range view.Snakes {
		s := &m.snakes[i]
		view.Snakes[i] = Contender{Body: s.body.cells(), Heading: s.heading, End: s.end}
	}
	return view
}
