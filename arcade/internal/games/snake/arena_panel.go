package snake

import (
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// feedTicks is how long a crash is listed.
const feedTicks = 100

func arenaStanding(view snake.ArenaView) string {
	living := byLength(view)
	return fmt.Sprintf("Length %d · #%d of %d", view.Snakes[view.Seat].Length, slices.Index(living, view.Seat)+1, len(living))
}

// drawArenaPanel has a map if the field scrolls, the longest snakes, and who crashed into whom.
func drawArenaPanel(c *term.Canvas, f *field, scene game.Scene, view snake.ArenaView) {
	var y int
	if f.scrolls() {
		y = drawMap(c, f, view) + 1
	} else {
		y = drawBigFigure(c, 1, "LENGTH", term.Own.Heavy(), view.Snakes[view.Seat].Length)
	}
	end := c.Height - 1
	feed := min(8, (end-y)/3)
	drawLengths(c.Part(0, y, c.Width, end-y-feed-1), scene, view)
	drawFeed(c.Part(0, end-feed-1, c.Width, feed+1), scene, view)
	if scene.Playing {
		c.Number(c.Text(0, end, term.Dim, "Longest life "), end, term.Bold, scene.Longest)
	}
}

// drawMap shows the whole field, with the part in sight lighter, and returns the row after it.
func drawMap(c *term.Canvas, f *field, view snake.ArenaView) int {
	const columns, rows = 20, 6
	x := (c.Width - columns) / 2
	c.Box(x-1, 0, columns+2, rows+2, term.Faint)
	dot := func(at snake.Point) (int, int) {
		return x + int(at.X)*columns/view.Width, 2 + int(at.Y)*2*rows/view.Height
	}
	c.Paper(x, 1, columns, rows, term.Ground)
	left, top := dot(f.first)
	c.Dots(left, top, f.width*columns/view.Width, f.height*2*rows/view.Height, term.Raised)
	living := byLength(view)
	if view.Snakes[view.Seat].Body != nil {
		living = append(living, view.Seat) // on top of the rest
	}
	for _, seat := range living {
		skin, body := arenaSkin(view, seat), view.Snakes[seat].Body
		switch x, y := dot(body[0]); {
		case skin.letter == 0:
			c.Text(x, y/2, term.Good, "●")
		case c.Hues() && !c.ASCII():
			for _, at := range body {
				x, y = dot(at)
				c.Dot(x, y, skin.color)
			}
		default:
			c.Text(x, y/2, skin.color, string(skin.letter))
		}
	}
	return rows + 1
}

// drawLengths keeps the viewer on its last row, however far down they are.
func drawLengths(c *term.Canvas, scene game.Scene, view snake.ArenaView) {
	c.Text(0, 0, term.Dim, "LENGTHS")
	living := byLength(view)
	if mine, last := slices.Index(living, view.Seat), c.Height-2; mine > last {
		living[last] = view.Seat
	}
	for i, seat := range living[:min(len(living), c.Height-1)] {
		style, length := term.Plain, fmt.Sprint(" ", view.Snakes[seat].Length)
		if seat == view.Seat {
			style = term.Good
		}
		arenaSkin(view, seat).sample(c.Theme, 1).Draw(c, 0, 1+i, 2)
		c.Text(3, 1+i, style, term.Clip(scene.Name(seat), c.Width-3-len(length)))
		c.Right(c.Width, 1+i, style, length)
	}
}

func drawFeed(c *term.Canvas, scene game.Scene, view snake.ArenaView) {
	for i, death := range view.Deaths[:min(len(view.Deaths), c.Height-1)] {
		if view.Ticks-death.Tick >= feedTicks {
			return
		}
		c.Text(0, 0, term.Dim, "CRASHES")
		name := func(seat engine.Seat, room int) term.Span {
			return term.Span{Style: arenaSkin(view, seat).color, Text: term.Clip(scene.Name(seat), room)}
		}
		var line term.Line
		switch death.End {
		case snake.HitSnake:
			const verb = " ate "
			killer := name(death.Killer, max((c.Width-len(verb))/2, c.Width-len(verb)-term.Width(scene.Name(death.Seat))))
			line = append(term.Line{killer}.And(term.Plain, verb), name(death.Seat, c.Width))
		case snake.HitWall:
			line = term.Line{name(death.Seat, c.Width-11)}.And(term.Dim, " hit a wall")
		default:
			line = term.Line{name(death.Seat, c.Width-11)}.And(term.Dim, " bit itself")
		}
		line.Draw(c, 0, 1+i, c.Width)
	}
}
