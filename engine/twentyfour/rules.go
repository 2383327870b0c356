// Package twentyfour is the game of 24: make 24 from four cards with + - * /
// and brackets. It owns the judge, the solver, the rating of hands, the deal,
// and the solo and duel games built on them.
//
// It knows nothing of screens, players or storage, and reads no clock: time
// reaches it as the Wait of a move.
package twentyfour

import (
	"errors"
	"fmt"

	"example.com/arcade/engine"
)

// The modes that only 24 has.
const (
	Climb    = "climb"
	Practice = "practice"
	Easy     = "easy"
)

const (
	version = 1
	target  = 24
)

// Rules describes the game.
//
// The Text of an Input is an answer as typed. A blank one skips the hand, and
// in Practice "hint" asks for a hint. A Timeout waits out the game's Clock.
//
// With [engine.ContestOption], classic, easy and climb deal their usual hands
// with no lives and no clock, and a miss costs a wait of five seconds.
func Rules() engine.Rules {
	return engine.Rules{
		Name:    "24",
		Version: version,
		Modes: []engine.Mode{
			{Name: engine.Classic, Summary: "three lives, 15 seconds a hand", Ranked: true},
			{Name: Climb, Summary: "ever harder hands, one bank of time", Ranked: true},
			{Name: Practice, Summary: "no clock, no lives, and hints"},
			{Name: engine.Daily, Summary: "today's ten hands, easy to hard", Ranked: true},
			{Name: engine.Duel, Summary: "same hand, first answer takes it", Ranked: true, Shared: true},
			// A new mode goes last, so that the others keep their places.
			{Name: Easy, Summary: "small cards, 45 seconds a hand", Ranked: true},
		},
		New: newGame,
	}
}

func newGame(setup engine.Setup) (engine.Game, error) {
	switch {
	case setup.Version < 1 || setup.Version > version:
		return nil, fmt.Errorf("24 has no rules version %d", setup.Version)
	case setup.Options != "" && (!setup.Contest() || setup.WithOption(engine.ContestOption, 0).Options != ""):
		return nil, errors.New("24 has no options to choose")
	case setup.Contest() && soloModes[setup.Mode].goal == 0:
		return nil, errors.New("a contest of 24 is classic, easy or climb")
	case setup.Speed != 0:
		return nil, errors.New("24 has no speed to choose")
	case setup.Digits != 0:
		return nil, errors.New("24 has no number of digits to choose")
	case setup.Tries != 0:
		return nil, errors.New("24 has no number of tries to choose")
	case setup.Mode == engine.Duel && seated(setup.Seat):
		return newDuel(setup), nil
	case setup.Seat != 0:
		return nil, errNoSeat
	}
	mode, ok := soloModes[setup.Mode]
	if !ok {
		return nil, errors.New("24 has no such mode: choose classic, easy, climb, practice, daily or duel")
	}
	if setup.Contest() {
		mode = soloMode{deal: mode.deal, hands: contestHands, penalty: contestPenalty}
	}
	return newSolo(setup, mode), nil
}
