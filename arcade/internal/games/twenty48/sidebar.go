package twenty48

import (
	"fmt"
	"strconv"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twenty48"
)

const leastSidebar, mostSidebar = 24, 48

// drawSidebar fills a canvas as tall as the board: the score, the other figures, and a ghost.
func drawSidebar(c *term.Canvas, scene game.Scene, view twenty48.View) {
	large := c.Height >= 36
	y := drawScore(c, scene, view, large)
	figure := func(label, value string) {
		c.Text(1, y, term.Dim, term.Clip(label, c.Width-term.Width(value)-3))
		c.Right(c.Width-1, y, term.Bold, value)
		if y++; large {
			y++
		}
	}
	figure("Move", movesMade(view))
	if view.MaxMoves > 0 {
		made := (c.Width - 2) * view.Moves / view.MaxMoves
		c.Fill(1, y, made, 1, term.Orange, '━')
		c.Fill(1+made, y, c.Width-2-made, 1, term.Faint, '─')
		y += 1 + c.Height/36
	}
	if scene.Best > 0 {
		figure("Your best", strconv.Itoa(scene.Best))
	}
	if scene.Record > 0 {
		figure("Record", strconv.Itoa(scene.Record))
	}
	if y++; scene.Ghost == nil {
		drawLadder(c.Part(0, y, c.Width, c.Height-y), view.Board.Highest())
		return
	}
	theirs := scene.Ghost.View.(twenty48.View)
	term.Say(term.Dim, "Ghost of ").And(term.Bold, scene.Ghost.Run.Name).Draw(c, 1, y, c.Width-1)
	y++
	figure("Score", fmt.Sprint(theirs.Score, " of ", scene.Ghost.Run.Score))
	drawSmallBoard(c.Part(0, y, c.Width, c.Height-y), theirs.Board)
}

// drawScore returns the next free row.
func drawScore(c *term.Canvas, scene game.Scene, view twenty48.View, large bool) int {
	height, score := term.BigHeight, strconv.Itoa(view.Score)
	if large {
		height = term.HugeHeight + 1
	}
	c.Paper(0, 0, c.Width, height+2, term.Surface)
	if scene.Best > 0 && view.Score > scene.Best {
		c.Text(1, 0, term.Gold, "★ NEW BEST")
	} else {
		c.Text(1, 0, term.Dim, "SCORE")
	}
	c.Right(c.Width-1, 0, term.Good, gain(view))
	if large {
		term.Huge(c, c.Width/2, 2, c.Width-2, term.Orange.Heavy(), score)
	} else {
		term.Big(c, c.Width/2, 2, c.Width, term.Orange.Heavy(), score)
	}
	return height + 3
}

// drawLadder is the way to the goal, at the bottom: a bar for each tile, in colour as far as the highest.
func drawLadder(c *term.Canvas, highest int) {
	steps := level(goal) + 1
	pitch, rows := c.Width/steps, min(c.Height-1, 3*(c.Width/steps)+4*(c.Width/mostSidebar))
	if rows < 2 {
		return
	}
	left, bottom := (c.Width-steps*pitch)/2, c.Height-1
	for step := range steps {
		_, color := term.Shade(step)
		height := max(1, 2*rows*(step+1)/steps)
		if c.ASCII() {
			height += height % 2
		}
		bar := term.Tile{X: left + step*pitch, Y: 2*bottom - height, Width: pitch - pitch/3, Height: height}
		switch {
		case step <= level(highest):
			bar.Fill(c, color)
		case c.Rich():
			bar.Fill(c, term.Raised)
		default:
			c.Fill(bar.X, bottom-1, bar.Width, 1, term.Faint, '_')
		}
	}
	term.Say(term.Dim, "Top tile ").And(term.Bold, strconv.Itoa(highest)).Draw(c, left, bottom, c.Width)
	if highest < goal {
		c.Right(left+steps*pitch, bottom, term.Dim, strconv.Itoa(goal))
	}
}

// drawSmallBoard is a ghost's, with a row for each row of tiles if a real board does not fit.
func drawSmallBoard(c *term.Canvas, board twenty48.Board) {
	if g := fitGrid(c, c.Width, c.Height, leastTile); g.rows() <= c.Height && g.tileWidth >= leastTile {
		g.moved((c.Width-g.width())/2, 0).drawBoard(board)
		return
	}
	width, step := (c.Width-1)/twenty48.Size, 1
	if c.Height > 2*twenty48.Size {
		step = 2
	}
	left := (c.Width - twenty48.Size*width - 1) / 2
	c.Paper(left, 0, twenty48.Size*width+1, step*twenty48.Size+step-1, term.Raised)
	for row, values := range board {
		for column, value := range values {
			grid{c: c}.drawTile(term.Tile{X: left + 1 + column*width, Y: 2 * (row*step + step - 1), Width: width - 1, Height: 2}, value)
		}
	}
}
