package twenty48

import (
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twenty48"
)

const sidebarWidth = 24

var arrows = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

// draw shows a scene. refusal is for a player whose last key was no move.
func draw(c *term.Canvas, scene game.Scene, refusal string) {
	view := scene.View.(twenty48.View)
	if term.Narrow(c) {
		drawNarrow(c, scene, view, status(scene, view, refusal))
	} else {
		drawWide(c, scene, view, status(scene, view, refusal))
	}
}

// status is the one thing most worth saying about the board, if any.
func status(scene game.Scene, view twenty48.View, refusal string) term.Line {
	madeGoal := func(slide twenty48.Slide) bool { return slide.Merged && 2*slide.Value >= goal }
	switch {
	case view.End != "":
		return term.Say(term.Bad, ending(view))
	case refusal != "":
		return term.Say(term.Warn, refusal)
	case slices.ContainsFunc(view.Last.Slides, madeGoal):
		return term.Say(term.Good, fmt.Sprintf("★ %d! Keep going. ★", view.Board.Highest()))
	case view.Moves == 0 && scene.Playing:
		return term.Say(term.Accent, "Slide equal tiles together.")
	}
	return nil
}

func movesMade(view twenty48.View) string {
	if view.MaxMoves == 0 {
		return fmt.Sprint(view.Moves, " ", arrows[view.Last.Direction])
	}
	return fmt.Sprint(view.Moves, " of ", view.MaxMoves, " ", arrows[view.Last.Direction])
}

func gain(view twenty48.View) string {
	if view.Last.Points == 0 {
		return ""
	}
	return fmt.Sprint(" +", view.Last.Points)
}

func drawNarrow(c *term.Canvas, scene game.Scene, view twenty48.View, status term.Line) {
	g := grid{c: c, tileWidth: 8}
	g.x, g.y = (c.Width-g.width())/2, (term.BodyEnd(c)-g.height()+1)/2
	g.draw(view, scene.Age)

	term.Say(term.Dim, "Score ").And(term.Accent, fmt.Sprint(view.Score)).And(term.Good, gain(view)).Draw(c, g.x, g.y-1, g.width())
	if scene.Ghost != nil {
		c.Right(g.x+g.width(), g.y-1, term.Plain, fmt.Sprint("Ghost ", scene.Ghost.Score()))
	} else if scene.Best > 0 {
		c.Right(g.x+g.width(), g.y-1, term.Dim, fmt.Sprint("Best ", scene.Best))
	}
	if status == nil {
		status = term.Say(term.Dim, "Move "+movesMade(view))
	}
	status.Center(c, g.y+g.height())
}

func drawWide(c *term.Canvas, scene game.Scene, view twenty48.View, status term.Line) {
	// Half rows need block characters.
	g := grid{c: c, x: 5, tileWidth: 9, tall: c.Height >= term.Full.Height && !c.ASCII()}
	g.y = (c.Height - g.height()) / 2
	margin := min(2, g.y-1)
	top, bottom := g.y-margin, g.y+g.height()+margin-1
	c.Box(g.x-2, top, g.width()+4, bottom-top+1, term.Dim)
	g.draw(view, scene.Age)
	for _, span := range status {
		c.Text(g.x+(g.width()-term.Width(span.Text))/2-1, top, span.Style, " "+span.Text+" ")
	}
	drawSidebar(c, g.x+g.width()+7, top+1, scene, view)
}

func drawSidebar(c *term.Canvas, x, y int, scene game.Scene, view twenty48.View) {
	heading := term.Say(term.Dim, "SCORE").And(term.Good, gain(view))
	if scene.Best > 0 && view.Score > scene.Best {
		heading = term.Say(term.Good, "NEW BEST"+gain(view))
	}
	heading.Draw(c, x, y, sidebarWidth)
	score := fmt.Sprint(view.Score)
	if c.ASCII() {
		c.Text(x, y+1, term.Accent, score)
	} else {
		term.Big(c, x+2*len(score)-1, y+1, sidebarWidth, term.Accent, score)
	}
	y += 1 + term.BigHeight
	figure := func(label, value string) {
		c.Text(x, y, term.Dim, label)
		c.Text(x, y+1, term.Bold, value)
		y += 3
	}
	figure("MOVE", movesMade(view))
	if scene.Best > 0 {
		figure("YOUR BEST", fmt.Sprint(scene.Best))
	}
	if scene.Record > 0 {
		figure("RECORD", fmt.Sprint(scene.Record))
	}
	if ghost := scene.Ghost; ghost != nil {
		theirs := ghost.View.(twenty48.View)
		figure(term.Clip("GHOST: "+ghost.Run.Name, sidebarWidth), fmt.Sprint(theirs.Score, " of ", ghost.Run.Score))
		drawSmallBoard(c, x, y, theirs.Board)
	}
}

func drawSmallBoard(c *term.Canvas, x, y int, board twenty48.Board) {
	const width = sidebarWidth / twenty48.Size
	for row, values := range board {
		for column, value := range values {
			if fill, _ := shade(value); value != 0 {
				c.Text(x+column*width, y+row, fill, fmt.Sprintf("%*d", width-1, value))
			} else {
				c.Right(x+(column+1)*width-1, y+row, term.Dim, "·")
			}
		}
	}
}
