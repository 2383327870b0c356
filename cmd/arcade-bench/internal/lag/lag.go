// Package lag owns the scripted players that show what distance costs. A
// player knows its screen or its events, its own keys and its own clock. It
// does not know its round trip, or what the server does about it.
package lag

import (
	"image"

	"example.com/arcade/engine/snake"
)

// side is the width and height of every board that is played here.
const side = 20

var (
	board = image.Rect(0, 0, side, side)

	up    = image.Pt(0, -1)
	down  = image.Pt(0, 1)
	left  = image.Pt(-1, 0)
	right = image.Pt(1, 0)

	directions = []image.Point{up, down, left, right}

	// keys steer on the screen, and with a newline in a program's session.
	keys = map[image.Point]string{
		up: snake.Up.Text(), down: snake.Down.Text(), left: snake.Left.Text(), right: snake.Right.Text(),
	}
)

// distance counts the steps between two cells of a board with walls.
func distance(a, b image.Point) int {
	return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y)
}
