package snake

import (
	"cmp"
	"slices"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// The window onto the arena, in cells.
const (
	arenaWidth  = 27
	arenaHeight = 20
)

// centreOfAction is the viewer's head, or else the killer's, or the longest snake's.
func centreOfAction(view snake.ArenaView) snake.Point {
	own := view.Snakes[view.Seat]
	body := own.Body
	if body == nil && own.Killer != engine.Nobody {
		body = view.Snakes[own.Killer].Body
	}
	if body == nil {
		body = slices.MaxFunc(view.Snakes, func(a, b snake.ArenaSnake) int { return cmp.Compare(len(a.Body), len(b.Body)) }).Body
	}
	if body == nil {
		return snake.Point{X: int16(view.Width / 2), Y: int16(view.Height / 2)}
	}
	return body[0]
}

func drawArena(c *term.Canvas, scene game.Scene, view snake.ArenaView, focus snake.Point) field {
	f := field{c: c, x: 1, y: 2, width: arenaWidth, height: arenaHeight}
	// The window may go one cell past the field, to show its wall.
	f.first.X = max(-1, min(focus.X-arenaWidth/2, int16(view.Width+1-arenaWidth)))
	f.first.Y = max(-1, min(focus.Y-arenaHeight/2, int16(view.Height+1-arenaHeight)))
	f.border(true)
	drawArenaWalls(f, view)
	for _, food := range view.Food {
		f.put(food, term.Prize, foodCell)
	}
	for seat, other := range view.Snakes {
		f.snake(other.Body, "", arenaLook(view, seat))
	}
	drawLengths(c, scene, view)
	if own := view.Snakes[view.Seat]; own.Body == nil {
		news := "Crashed"
		if own.End == snake.HitSnake && own.Killer != engine.Nobody {
			news += " into " + scene.Name(own.Killer)
		}
		if scene.Playing {
			news += ". Enter to come back"
		}
		f.caption(term.Alarm, " "+news+" ")
	}
	return f
}

func drawArenaWalls(f field, view snake.ArenaView) {
	for _, x := range [...]int{-1, view.Width} {
		if column := x - int(f.first.X); column >= 0 && column < f.width {
			f.c.Fill(f.x+2*column, f.y, 2, f.height, term.Wall, '▒')
		}
	}
	for _, y := range [...]int{-1, view.Height} {
		if row := y - int(f.first.Y); row >= 0 && row < f.height {
			f.c.Fill(f.x, f.y+row, 2*f.width, 1, term.Wall, '▒')
		}
	}
}

func arenaLook(view snake.ArenaView, seat int) look {
	if engine.Seat(seat) == view.Seat {
		return ownLook
	}
	return rivalLook(seat)
}

const tableX = 2*arenaWidth + 3

func drawLengths(c *term.Canvas, scene game.Scene, view snake.ArenaView) {
	living := make([]int, 0, snake.ArenaSeats)
	for seat, other := range view.Snakes {
		if other.Body != nil {
			living = append(living, seat)
		}
	}
	slices.SortStableFunc(living, func(a, b int) int { return cmp.Compare(view.Snakes[b].Length, view.Snakes[a].Length) })
	c.Text(tableX, 2, term.Dim, "LENGTHS")
	for i, seat := range living {
		look, style, y := arenaLook(view, seat), term.Plain, 3+i
		if look == ownLook {
			style = term.Good
		}
		c.Text(tableX, y, look.style, look.head)
		c.Text(tableX+3, y, style, scene.Name(engine.Seat(seat)))
		c.Number(tableX+20, y, style, view.Snakes[seat].Length)
	}
}
