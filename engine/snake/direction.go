package snake

import (
	"errors"
	"slices"

	"example.com/arcade/engine/internal/direction"
)

// Direction is a way to head. Its zero value is straight on.
type Direction uint8

// The directions. Up is toward row 0, and Left toward column 0.
const (
	Straight Direction = iota
	Up
	Down
	Left
	Right
)

var (
	compass = [...]Direction{Up, Down, Left, Right}

	directionNames = [...]string{"straight", "up", "down", "left", "right"}
	directionTexts = [...]string{"", "w", "s", "a", "d"}
	opposites      = [...]Direction{Straight, Down, Up, Right, Left}
	offsets        = [...]Point{{}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}

	errNoDirection = errors.New("that is no direction: type up, down, left, right, w, a, s or d, or nothing to go straight on")
)

// ParseDirection reads up, down, left, right, w, a, s or d, or a blank for
// straight on. Letter case, full-width letters, surrounding spaces and
// invisible characters make no difference. It reads at most 1,024 bytes.
func ParseDirection(text string) (Direction, error) {
	letter, ok := direction.Letter(text)
	if !ok {
		return Straight, errNoDirection
	}
	return Direction(slices.Index(directionTexts[:], letter)), nil
}

// String is "up", "down", "left", "right" or "straight".
func (d Direction) String() string { return directionNames[d.known()] }

// Text is the shortest Text of a move in this direction: w, a, s or d, and
// nothing for straight on.
func (d Direction) Text() string { return directionTexts[d.known()] }

// known takes every value that is no direction as straight on.
func (d Direction) known() Direction {
	if d > Right {
		return Straight
	}
	return d
}

func (d Direction) opposite() Direction { return opposites[d] }

// canTurn reports whether to is a quarter turn from d: no repeat, no reversal.
func (d Direction) canTurn(to Direction) bool {
	return to.known() != Straight && to != d && to.opposite() != d
}

// turned is the heading after trying to turn.
func (d Direction) turned(to Direction) Direction {
	if d.canTurn(to) {
		return to
	}
	return d
}

// sides are the two turns that a snake with this heading can make.
func (d Direction) sides() [2]Direction {
	if d == Up || d == Down {
		return [2]Direction{Left, Right}
	}
	return [2]Direction{Up, Down}
}
