package twenty48

import (
	"fmt"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twenty48"
)

var arrows = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

// draw shows a scene. refusal is for a player whose last key was no move.
func draw(c *term.Canvas, scene game.Scene, refusal string) {
	view := scene.View.(twenty48.View)
	body, news := term.Body(c), status(scene, view, refusal)
	g := fitGrid(body, body.Width-leastSidebar-4, body.Height, leastTile)
	if g.tileWidth > leastTile {
		drawBeside(g, scene, view, news)
	} else {
		drawAlone(body, scene, view, news)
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
	made := fmt.Sprint(view.Moves)
	if view.MaxMoves > 0 {
		made += fmt.Sprint(" of ", view.MaxMoves)
	}
	return strings.TrimSpace(made + " " + arrows[view.Last.Direction])
}

func gain(view twenty48.View) string {
	if view.Last.Points == 0 {
		return ""
	}
	return fmt.Sprint(" +", view.Last.Points)
}

func drawPlay(g grid, scene game.Scene, view twenty48.View) {
	// Words stand in for the animation, and for colours that say little.
	if g.draw(view, scene.Age); view.Moves > 0 && scene.Age >= swellTime && (scene.Still || !g.c.Rich()) {
		g.markChanges(view)
	}
}

// drawBeside has the board on the left, and a sidebar.
func drawBeside(g grid, scene game.Scene, view twenty48.View, news term.Line) {
	c := g.c
	space := max(2, min(g.tileHeight/3, c.Width-g.width()-leastSidebar-2))
	width := min(c.Width-g.width()-space-2, max(leastSidebar+2, min(mostSidebar, 5*g.tileHeight/2)))
	g = g.moved((c.Width-g.width()-space-width)/2, (c.Height-g.rows())/2)
	drawPlay(g, scene, view)
	top := g.top() + g.y%2
	drawSidebar(c.Part(g.x+g.width()+space, top, width, g.rows()-2*(g.y%2)), scene, view)
	drawOnEdge(g, g.top()+g.rows()-1, news)
}

// drawAlone has the score in the board's top edge, and the news or the move in its bottom one.
func drawAlone(c *term.Canvas, scene game.Scene, view twenty48.View, news term.Line) {
	g := fitGrid(c, c.Width, c.Height, leastTile)
	g = g.moved((c.Width-g.width())/2, (c.Height-g.rows())/2)
	drawPlay(g, scene, view)

	top, bottom := g.top(), g.top()+g.rows()-1
	if top > 0 {
		top, bottom = top-1, bottom+1
	}
	term.Say(term.Dim, " Score ").And(term.Orange.Heavy(), fmt.Sprint(view.Score)).And(term.Good, gain(view)+" ").Draw(c, g.x+1, top, g.width())
	if scene.Ghost != nil {
		c.Right(g.x+g.width()-1, top, term.Plain, fmt.Sprint(" Ghost ", scene.Ghost.Score(), " "))
	} else if scene.Best > 0 {
		c.Right(g.x+g.width()-1, top, term.Dim, fmt.Sprint(" Best ", scene.Best, " "))
	}
	if news == nil {
		news = term.Say(term.Dim, "Move "+movesMade(view))
	}
	drawOnEdge(g, bottom, news)
}

// drawOnEdge centres news in a row of the board that has no tiles.
func drawOnEdge(g grid, y int, news term.Line) {
	for _, span := range news {
		g.c.Around(g.x+g.width()/2, y, span.Style, " "+span.Text+" ")
	}
}
