package snake

import (
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

func drawDuel(c *term.Canvas, scene game.Scene, view snake.DuelView) {
	f := centredField(c, view.Width, view.Height)
	f.border(false)
	f.put(view.Food, term.Prize, foodCell)
	for side, seat := range game.Sides(scene.Seat) {
		look := [...]look{ownLook, rivalLook(0)}[side]
		contender := view.Snakes[seat]
		f.snake(contender.Body, contender.End, look)

		x := 1 + side*(c.Width-sidebar)
		c.Text(x, f.y, term.Bold, scene.Name(seat))
		c.Text(x, f.y+1, look.style, look.head+look.body+look.body)
		c.Text(x, f.y+3, term.Dim, "ROUNDS WON")
		term.BigNumber(c, x+1, f.y+4, term.Accent, view.Wins[seat])
		c.Number(c.Text(x, f.y+8, term.Dim, "Length "), f.y+8, term.Plain, len(contender.Body))
	}
	left := term.SecondsLeft(view.Left - scene.Since)
	switch view.Phase {
	case snake.Countdown:
		f.caption(term.Accent, fmt.Sprintf(" Round %d ", len(view.Rounds)+1))
		term.BigNumber(c, c.Width/2, f.y+1, term.Accent, max(1, left))
		if head := view.Snakes[scene.Seat].Body; scene.Playing && len(head) > 0 {
			f.put(snake.Point{X: head[0].X, Y: head[0].Y + 1}, term.Good, "↑ you")
		}
	case snake.Playing:
		f.caption(term.Dim, fmt.Sprintf(" Round %d · %ds ", len(view.Rounds)+1, left))
	default:
		f.caption(term.Accent, " "+roundNews(scene, view)+" ")
	}
}

func roundNews(scene game.Scene, view snake.DuelView) string {
	if view.Forfeit || len(view.Rounds) == 0 {
		return scene.Name(1-view.Winner) + " left"
	}
	winner := view.Rounds[len(view.Rounds)-1]
	if winner == engine.Nobody {
		return "A draw"
	}
	return scene.Name(winner) + " won the round"
}
