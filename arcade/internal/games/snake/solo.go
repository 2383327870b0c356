package snake

import (
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// sidebar is the width on each side of the largest board.
const sidebar = 18

func drawSolo(c *term.Canvas, scene game.Scene, view snake.View) field {
	f := centredField(c, view.Width, view.Height)
	f.border(view.Wrap)
	if term.Narrow(c) {
		drawScoreLine(f, scene)
	} else {
		drawSidebars(f, scene, view)
	}
	if scene.Phase == game.Paused {
		c.Center(f.y+f.height/2-4, term.Accent, "Paused")
		return f
	}
	for _, wall := range view.Walls {
		f.put(wall, term.Wall, wallCell)
	}
	if scene.Ghost != nil && !scene.Ghost.Ended {
		f.snake(scene.Ghost.View.(snake.View).Body, "", ghostLook)
	}
	// A late turn moves the snake several cells at once. Its trail shows the corner.
	for _, passed := range scene.Passed {
		f.put(passed.(snake.View).Body[0], ownLook.style, ghostCell)
	}
	f.put(view.Food, term.Prize, foodCell)
	f.snake(view.Body, view.End, ownLook)
	return f
}

func drawSidebars(f field, scene game.Scene, view snake.View) {
	c := f.c
	left, right := f.x-1-sidebar/2, f.x+2*f.width+4
	c.Text(left-2, f.y, term.Dim, "SCORE")
	term.BigNumber(c, left, f.y+1, term.Accent, scene.Score)

	y := f.y
	figure := func(label string, n int) {
		c.Text(right, y, term.Dim, label)
		c.Number(right, y+1, term.Bold, n)
		y += 3
	}
	if scene.Ghost != nil {
		c.Text(right, y, term.Dim, ghostCell+" GHOST")
		c.Text(right, y+1, term.Plain, term.Clip(scene.Ghost.Run.Name, c.Width-right))
		end := c.Number(right, y+2, term.Bold, scene.Ghost.Score())
		c.Number(c.Text(end, y+2, term.Dim, " of "), y+2, term.Dim, scene.Ghost.Run.Score)
		y += 4
	}
	if scene.Best > 0 {
		figure("YOUR BEST", scene.Best)
	}
	if scene.Record > 0 {
		figure("RECORD", scene.Record)
	}
	figure("LENGTH", len(view.Body)-view.Score+scene.Score)
	if scene.Best > 0 && scene.Score > scene.Best {
		c.Text(left-4, f.y+5, term.Good, "New best!")
	}
}

func drawScoreLine(f field, scene game.Scene) {
	c, y := f.c, f.y-3
	x := c.Number(c.Text(f.x, y, term.Dim, "Score "), y, term.Accent, scene.Score)
	if scene.Ghost != nil {
		c.Number(c.Text(x+3, y, term.Dim, "Ghost "), y, term.Bold, scene.Ghost.Score())
	} else if scene.Best > 0 {
		c.Number(c.Text(x+3, y, term.Dim, "Best "), y, term.Bold, scene.Best)
	}
}

// patch redraws the three cells that change when a snake only moves.
func patch(screen term.Viewport, before, after engine.View) (term.Patch, bool) {
	was, _ := before.(snake.View)
	is, solo := after.(snake.View)
	if !solo || is.Ticks != was.Ticks+1 || len(is.Body) != len(was.Body) {
		return term.Patch{}, solo && is.Ticks == was.Ticks
	}
	x, y := corner(screen.Canvas(), is.Width, is.Height)
	change := func(at snake.Point, cell string) term.Change {
		return term.Change{X: x + 2*int(at.X), Y: y + int(at.Y), Style: ownLook.style, Text: cell}
	}
	// From left to right, the second cell needs no move of the cursor.
	first, second := change(is.Body[1], bodyCell), change(is.Body[0], headCell)
	if second.X < first.X {
		first, second = second, first
	}
	return term.Patch{change(was.Body[len(was.Body)-1], "  "), first, second}, true
}
