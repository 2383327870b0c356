package crowd

import (
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

// Piece is what a cell of Snake's board shows.
type Piece uint8

// The pieces.
const (
	Nothing Piece = iota
	Head
	Body
	Food
	Crash
)

// The arcade's colours, on a terminal that has not named its background.
const (
	snakeColor = ansi.IndexedColor(77)
	mealColor  = ansi.IndexedColor(34)
	foodColor  = ansi.IndexedColor(196)
	// shieldColor is a new snake's in the arena.
	shieldColor = ansi.IndexedColor(255)
)

// PieceAt reads the two columns from x on, as the arcade draws them.
func PieceAt(screen *vt.Emulator, x, y int) Piece {
	left, right := screen.CellAt(x, y), screen.CellAt(x+1, y)
	if left == nil || right == nil || left.Style.Bg != right.Style.Bg {
		return Nothing
	}
	switch paper, text := left.Style.Bg, left.Content+right.Content; {
	case text == "xx":
		return Crash
	case paper == foodColor:
		return Food
	case paper != snakeColor && paper != mealColor && paper != shieldColor:
		return Nothing
	case text == "  ":
		return Body
	}
	return Head
}
