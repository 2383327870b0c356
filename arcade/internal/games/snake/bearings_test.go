package snake

import (
	"testing"

	"example.com/arcade/engine/snake"
)

// drawn reads a field: the body is 0 (the head) to 9, * is food, # a wall and x another snake.
func drawn(heading snake.Direction, wrap bool, rows ...string) outlook {
	o := outlook{width: len(rows[0]), height: len(rows), heading: heading, wrap: wrap, others: [][]snake.Point{nil}}
	for _, mark := range "0123456789*#x" {
		for y, row := range rows {
			for x, found := range row {
				switch p := (snake.Point{X: int16(x), Y: int16(y)}); {
				case found != mark:
				case mark == '*':
					o.food = p
				case mark == '#':
					o.walls = append(o.walls, p)
				case mark == 'x':
					o.others[0] = append(o.others[0], p)
				default:
					o.body = append(o.body, p)
				}
			}
		}
	}
	return o
}

func TestBearings(t *testing.T) {
	for want, o := range map[string]outlook{
		"Heading left. Food 2 left, 1 up. Wall 3 left, snake 1 up, body 1 down.": drawn(snake.Left, false,
			"*.x..",
			"..01.",
			".432."),
		// The tail is leaving its cell.
		"Heading up. Food 1 left. Wall 1 up, wall 2 left, wall 3 right.": drawn(snake.Up, false,
			".#..",
			"*03.",
			".12."),
		"Heading right. Food 1 right, 1 up. Body 4 right, wall 2 up, wall 1 down.": drawn(snake.Right, true,
			"..210",
			"....#",
			"*...."),
	} {
		if got := o.bearings(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestASnakeThroughTheEdgeIsNotDrawnAcrossTheBoard(t *testing.T) {
	var drawn drawing
	drawn.add([]snake.Point{{X: 19, Y: 4}, {X: 0, Y: 4}, {X: 1, Y: 4}}, snake.Left, false)
	if got := drawn.Snakes[0]; got.Path != "M19 4L19 4M0 4L0 4L1 4" || got.Turn != 180 {
		t.Errorf("got %+v", got)
	}
}
