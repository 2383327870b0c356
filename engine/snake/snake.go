// Package snake holds the rules of Snake: the solo modes, the duel and the
// shared arena. It knows no keys, screens, players or clocks: a tick is a move
// that its caller makes.
//
// Views share memory with the game and with each other. The game never writes
// to what it has handed out, and neither may the caller.
package snake

import (
	"errors"
	"fmt"

	"example.com/arcade/engine"
)

const (
	// Version 2 lets a snake wait in front of a crash in a duel or the arena.
	// The solo modes are the same in both.
	firstVersion   = 1
	waitingVersion = 2
	version        = waitingVersion

	modeSmall = "small"
	modeWrap  = "wrap"
	modeMaze  = "maze"

	maxSpeed = 30
)

// Cause says why a snake stopped. It is empty while the snake is alive.
type Cause string

// The ways to stop.
const (
	HitWall  Cause = "wall"
	HitSelf  Cause = "self"
	HitSnake Cause = "snake"
	// Full is the win: no cell is left for food.
	Full Cause = "full"
	// Quit is an arena snake whose player has left.
	Quit Cause = "quit"
)

var errNoSuchSeat = errors.New("this game has no such seat")

// Rules describes Snake. A solo game shows a [View], a duel a [DuelView], and
// a life in the arena an [ArenaView].
//
// In a solo game each Input move is one tick, and its Text is anything that
// [ParseDirection] reads. In a duel an Input only queues a turn, and the ticks
// are Timeout moves. An arena game replays the moves that a [Field] made.
//
// From version 2, a duel takes [engine.Allowance] moves, which do for a seat
// what [Field.Allow] does in the arena.
func Rules() engine.Rules {
	return engine.Rules{
		Name:    "snake",
		Version: version,
		Modes: []engine.Mode{
			{Name: engine.Classic, Summary: "Eat, grow and stay off the walls", Ranked: true, Version: firstVersion},
			{Name: modeSmall, Summary: "A small board that you can fill", Ranked: true, Version: firstVersion},
			{Name: modeWrap, Summary: "No walls: the edges join", Ranked: true, Version: firstVersion},
			{Name: modeMaze, Summary: "New obstacles every run", Ranked: true, Version: firstVersion},
			{Name: engine.Daily, Summary: "Today's maze, one attempt", Ranked: true, Version: firstVersion},
			{Name: engine.Duel, Summary: "Two snakes, first to two rounds", Ranked: true, Shared: true},
			{Name: engine.Arena, Summary: "One big field for up to 16", Ranked: true, Shared: true},
		},
		New: newGame,
	}
}

func newGame(setup engine.Setup) (engine.Game, error) {
	if err := checkSetup(setup); err != nil {
		return nil, err
	}
	switch setup.Mode {
	case engine.Classic, modeSmall, modeWrap, modeMaze, engine.Daily:
		return newSolo(setup), nil
	case engine.Duel:
		return newDuel(setup), nil
	case engine.Arena:
		return newLife(setup), nil
	}
	return nil, errors.New("there is no such mode of Snake: choose classic, small, wrap, maze, daily, duel or arena")
}

func checkSetup(setup engine.Setup) error {
	seats := seatsIn(setup.Mode)
	switch {
	case setup.Version < firstVersion || setup.Version > version:
		return fmt.Errorf("there is no version %d of Snake's rules", setup.Version)
	case setup.Options != "":
		return errors.New("there is no such option in Snake")
	case setup.Digits != 0 || setup.Tries != 0:
		return errors.New("there are no digits or tries to choose in Snake")
	case setup.Speed < 0 || setup.Speed > maxSpeed:
		return fmt.Errorf("the speed must be from 1 to %d moves a second, not %d", maxSpeed, setup.Speed)
	case setup.Speed != 0 && seats > 1:
		return errors.New("the speed cannot be chosen in a game with other players")
	case setup.Seat < 0 || setup.Seat >= seats:
		return errNoSuchSeat
	}
	return nil
}

func seatsIn(mode string) engine.Seat {
	switch mode {
	case engine.Duel:
		return duelSeats
	case engine.Arena:
		return ArenaSeats
	}
	return 1
}
