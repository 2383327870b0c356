package snake

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

var duelSkins = [2]skin{ownSkin, rivalSkin(0)}

func drawDuel(c *term.Canvas, scene game.Scene, view snake.DuelView) {
	f, sides := wholeWindow(c, view.Width, view.Height), game.Sides(scene.Seat)
	own := view.Snakes[sides[0]].Body
	if len(own) > 0 {
		f.follow(own[0])
	}
	f.drawBorder(term.Wall, false)
	f.drawGround()
	if view.Phase == snake.Countdown && scene.Playing && len(own) > 0 {
		f.label(snake.Point{X: own[0].X, Y: own[0].Y + int16(max(1, 3-f.scale))}, term.Good, "▲ you")
	}
	f.drawFood(view.Food)
	for side, seat := range sides {
		if one := view.Snakes[seat]; len(one.Body) > 0 {
			f.drawSnake(serpent{body: one.Body, heading: one.Heading, face: faceFor(one.Body[0], one.Heading, one.End, view.Food), skin: duelSkins[side]})
		}
	}
	drawDuellists(&f, scene, view)
	switch left, round := term.SecondsLeft(view.Left-scene.Since), len(view.Rounds)+1; view.Phase {
	case snake.Countdown:
		f.caption(term.Accent, fmt.Sprintf("Round %d starts in %d", round, max(1, left)))
	case snake.Playing:
		f.caption(term.Wall, fmt.Sprintf("Round %d · %ds", round, left))
	default:
		f.caption(term.Gold, roundNews(scene, view))
	}
	f.pointTo(view.Food, term.Prize)
	if rival := view.Snakes[sides[1]].Body; len(rival) > 0 {
		f.pointTo(rival[0], duelSkins[1].color.Filled())
	}
}

func drawDuellists(f *field, scene game.Scene, view snake.DuelView) {
	sides := game.Sides(scene.Seat)
	left, right := f.sidebars()
	if left == nil {
		names := [2]string{term.Clip(scene.Name(sides[0]), 14), term.Clip(scene.Name(sides[1]), 14)}
		score := fmt.Sprintf(" %d : %d ", view.Wins[sides[0]], view.Wins[sides[1]])
		if f.y > 2 {
			term.Say(duelSkins[0].color.Filled(), " "+names[0]+" ").And(term.Bold, score).And(duelSkins[1].color.Filled(), " "+names[1]+" ").Center(f.c, max(1, f.y-3))
		} else {
			f.footnote(term.Wall, strings.Join(names[:], score))
		}
		return
	}
	for side, c := range [...]*term.Canvas{left, right} {
		seat, skin := sides[side], duelSkins[side]
		c.Center(0, skin.color.Heavy(), scene.Name(seat))
		skin.sample(c.Theme, 3).Center(c, 2)
		y := drawBigFigure(c, 4, "ROUNDS WON", skin.color.Heavy(), view.Wins[seat])
		term.Say(term.Dim, "Length ").And(term.Bold, fmt.Sprint(len(view.Snakes[seat].Body))).Center(c, y+1)
	}
}

// sample is a short snake, for a legend.
func (s skin) sample(theme term.Theme, length int) term.Line {
	line := term.Line{s.headCell(theme, snake.Left, looking)}
	for range length - 1 {
		line = append(line, s.bodyCell(theme))
	}
	return line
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
