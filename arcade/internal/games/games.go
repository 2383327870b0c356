// Package games is the one list of the arcade's games. Only the folders below
// it know a particular game.
package games

import (
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games/guess"
	"example.com/arcade/arcade/internal/games/snake"
	"example.com/arcade/arcade/internal/games/twenty48"
	"example.com/arcade/arcade/internal/games/twentyfour"
)

// All returns the games, in the lobby's order.
func All() []*game.Definition {
	return []*game.Definition{
		snake.Definition(),
		twentyfour.Definition(),
		guess.Definition(),
		twenty48.Definition(),
	}
}
