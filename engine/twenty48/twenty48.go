// Package twenty48 holds the rules of 2048, the sliding-tile game by Gabriele
// Cirulli. It knows no keys, screens, players or clocks.
package twenty48

import (
	"errors"
	"fmt"
	"time"

	"example.com/arcade/engine"
	"example.com/arcade/engine/internal/direction"
)

const (
	version    = 1
	firstTiles = 2
	dailyMoves = 200
)

// Cause says why a game ended. It is empty while the game goes on.
type Cause string

// The ways to end.
const (
	Stuck      Cause = "stuck"
	OutOfMoves Cause = "moves"
)

// View is a picture of a game.
type View struct {
	Board Board
	Score int
	// Moves counts those made. MaxMoves is 0 in a mode with no limit.
	Moves, MaxMoves int
	// Last is the last move, and is zero before the first.
	Last Move
	End  Cause
}

// Move is what one move did.
type Move struct {
	// Direction is "up", "down", "left" or "right".
	Direction string
	// Slides has every tile that was on the board, even one that stayed put.
	// It is shared with other views, and must not be changed.
	Slides []Slide
	Points int
	// New is where a tile appeared afterwards.
	New Cell
}

// Standing implements engine.View.
func (v View) Standing() engine.Standing { return engine.Standing{Score: v.Score, Over: v.End != ""} }

// Rules describes 2048. A game shows a [View]. The Text of a move is up, down,
// left, right, w, s, a or d, in any case or width.
func Rules() engine.Rules {
	return engine.Rules{
		Name:    "2048",
		Version: version,
		Modes: []engine.Mode{
			{Name: engine.Classic, Summary: "Slide and merge until you are stuck", Ranked: true},
			{Name: engine.Daily, Summary: "Today's tiles, 200 moves", Ranked: true},
		},
		New: newGame,
	}
}

type game struct {
	seed engine.Seed
	view View
}

func newGame(setup engine.Setup) (engine.Game, error) {
	switch {
	case setup.Version != version:
		return nil, fmt.Errorf("there is no version %d of 2048's rules", setup.Version)
	case setup.Mode != engine.Classic && setup.Mode != engine.Daily:
		return nil, errors.New("there is no such mode of 2048: choose classic or daily")
	case setup != engine.Setup{Game: setup.Game, Mode: setup.Mode, Version: version, Seed: setup.Seed}:
		return nil, errors.New("2048 has one player and no options")
	}
	g := &game{seed: setup.Seed}
	if setup.Mode == engine.Daily {
		g.view.MaxMoves = dailyMoves
	}
	for number := range firstTiles {
		g.view.Board.addTile(g.seed, number)
	}
	return g, nil
}

func (g *game) View() engine.View  { return g.view }
func (*game) Clock() time.Duration { return 0 }

func (g *game) Apply(move engine.Move) error {
	letter, _ := direction.Letter(move.Text)
	towards, known := ways[letter]
	switch {
	case g.view.End != "":
		return engine.ErrOver
	case move.Kind != engine.Input || move.Seat != 0:
		return errors.New("2048 has one player and no clock")
	case !known:
		return errors.New("that is no direction: type up, down, left, right, w, a, s or d")
	}
	board, made := g.view.Board.slide(towards)
	if board == g.view.Board {
		return fmt.Errorf("nothing can slide %s", towards.name)
	}
	v := &g.view
	made.New = board.addTile(g.seed, firstTiles+v.Moves)
	v.Board, v.Last, v.Score, v.Moves = board, made, v.Score+made.Points, v.Moves+1
	if v.Moves == v.MaxMoves {
		v.End = OutOfMoves
	} else if board.stuck() {
		v.End = Stuck
	}
	return nil
}
