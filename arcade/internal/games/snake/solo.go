package snake

import (
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

func drawSolo(c *term.Canvas, scene game.Scene, view snake.View, effects *moments) {
	f := wholeWindow(c, view.Width, view.Height)
	f.follow(view.Body[0])
	own := serpent{body: view.Body, heading: view.Heading, skin: ownSkin, meals: effects.meals}
	own.face = faceFor(view.Body[0], view.Heading, view.End, view.Food)
	border := term.Wall
	switch {
	case own.face == crashed:
		border, own.faded = term.Bad, effects.faded(scene.Now, len(view.Body))
	case pastBest(scene):
		border = term.Gold
	}
	f.drawBorder(border, view.Wrap)
	drawScores(&f, scene, view)
	if scene.Phase == game.Paused {
		drawPause(&f, scene)
		return
	}
	f.drawGround()
	effects.drawPoint(&f, scene.Now, view)
	for _, wall := range view.Walls {
		f.drawWall(wall)
	}
	if scene.Ghost != nil && !scene.Ghost.Ended {
		for _, at := range scene.Ghost.View.(snake.View).Body {
			f.drawShadow(at, term.Bold)
		}
	}
	// A late turn moves the snake several cells at once. Its trail shows the corner.
	for _, passed := range scene.Passed {
		f.drawShadow(passed.(snake.View).Body[0], ownSkin.color)
	}
	f.drawFood(view.Food)
	f.drawSnake(own)

	switch {
	case !scene.Playing:
	case view.End == snake.Full:
		f.caption(term.Gold, ending(view.End))
	case view.End != "":
		f.caption(term.Bad, ending(view.End))
	case scene.Phase == game.Ready:
		if f.sees(view.Food) {
			f.caption(term.Accent, "Steer to start")
		} else {
			f.caption(term.Accent, "Steer to start; arrow shows food")
		}
	case scene.Phase == game.Resuming:
		f.caption(term.Accent, fmt.Sprint("Ready in ", scene.Count()))
	case scene.Now.Sub(effects.newsAt) < newsTime:
		f.caption(effects.news.Style, effects.news.Text)
	}
	f.pointTo(view.Food, term.Prize)
}

func pastBest(scene game.Scene) bool { return scene.Best > 0 && scene.Score > scene.Best }

func drawPause(f *field, scene game.Scene) {
	c, y := f.c, f.y+f.rows()/2-4
	c.Paper(f.x, f.y, f.columns(), f.rows(), term.Ground)
	f.caption(term.Accent, "Paused")
	if f.rows() > 12 && !f.ASCII() {
		term.Big(c, c.Width/2, y-2, f.columns(), term.Accent, "Paused")
	}
	if scene.Playing {
		term.CenterLines(c, min(y+3, f.y+f.rows()-8), scene.PauseNews(min(f.columns()-2, 38)))
	}
}

// patch redraws the three cells that change when a snake only moves.
func patch(screen term.Viewport, before, after engine.View) (term.Patch, bool) {
	was, _ := before.(snake.View)
	is, solo := after.(snake.View)
	if !solo || is.Ticks != was.Ticks+1 || len(is.Body) != len(was.Body) {
		return term.Patch{}, solo && is.Ticks == was.Ticks
	}
	window := screen.Canvas()
	f := layOut(window, screen.Theme, window.Width, term.Size{Width: is.Width, Height: is.Height})
	if f.scale != textScale || f.scrolls() {
		return term.Patch{}, false
	}
	change := func(at snake.Point, cell term.Span) term.Change {
		x, y := f.dot(at)
		return term.Change{X: x, Y: y / 2, Style: cell.Style, Text: cell.Text}
	}
	head, tail := is.Body[0], was.Body[len(was.Body)-1]
	changes := term.Patch{
		change(head, ownSkin.headCell(f.Theme, is.Heading, faceFor(head, is.Heading, is.End, is.Food))),
		change(is.Body[1], ownSkin.bodyCell(f.Theme)),
	}
	if tail != head {
		changes[2] = change(tail, term.Span{Style: term.Plain.On(f.groundAt(tail)), Text: "  "})
	}
	return changes, true
}
