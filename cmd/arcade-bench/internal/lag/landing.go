package lag

import "image"

// turn is a key that was pressed on a board whose edges join.
type turn struct {
	// meant is where the head was seen, and from is the way that it was heading.
	meant, from image.Point
}

// landing says how many cells past the one meant the snake turned, given its
// head at any time before the next turn. Less than 0 is early. The corner is
// never drawn as such, but it lies where the old line and the new one cross.
func (t turn) landing(head image.Point) (late int, turned bool) {
	moved := head.Sub(t.meant)
	if across := image.Pt(t.from.Y, t.from.X); along(moved, across) == 0 {
		return 0, false
	}
	return along(moved, t.from), true
}

// along is the part of a movement that goes in a direction, the short way round.
func along(moved, direction image.Point) int {
	cells := moved.X*direction.X + moved.Y*direction.Y
	return (cells+side+side/2)%side - side/2
}
