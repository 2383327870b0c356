package twenty48

import (
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twenty48"
)

var posterBoard = twenty48.Board{{0, 2, 0, 0}, {4, 8, 2, 0}, {128, 64, 32, 16}, {2048, 512, 256, 4}}

// poster is a game that has just been won: the whole board if it fits, or else its lower left.
func poster(c *term.Canvas) {
	const leastHeight, leastWidth = 4, len("2048")
	if g := fitGrid(c, c.Width, c.Height, leastHeight); g.rows() <= c.Height && g.tileWidth > leastWidth {
		g.moved((c.Width-g.width())/2, (c.Height-g.rows())/2).drawBoard(posterBoard)
		return
	}
	rows, columns := min(twenty48.Size, (c.Height-1)/2), min(twenty48.Size, c.Width/(leastWidth+1))
	pitch := min(c.Width/columns, 7)
	left, top := (c.Width-columns*pitch)/2, (c.Height-2*rows-1)/2
	for row, values := range posterBoard[twenty48.Size-rows:] {
		for column, value := range values[:columns] {
			tile := term.Tile{X: left + column*pitch, Y: 2*top + 1 + 4*row, Width: pitch, Height: 4}
			// Only colour can tell apart tiles that touch.
			if !c.Color() {
				tile.Y, tile.Height, tile.Width = tile.Y+1, 2, pitch-1
			}
			grid{c: c}.drawTile(tile, value)
		}
	}
}
