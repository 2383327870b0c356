package snake

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

var (
	//go:embed picture.html
	pictureHTML string
	//go:embed picture.css
	pictureCSS string
)

// drawing is a board for SVG, where a cell is one unit and whole numbers
// are the cells' centres.
type drawing struct {
	Width, Height int
	Wrap          bool
	Walls, Food   []snake.Point
	Snakes        []trail
}

type trail struct {
	Path string
	Head snake.Point
	// Turn is the heading, in degrees clockwise from the right.
	Turn  int
	Rival bool
}

// picture takes the view before the last move too, as a snake that dies in the arena leaves the field.
func picture(before engine.View, last game.Frame) (_ any, caption string) {
	var drawn *drawing
	switch v := last.View.(type) {
	case snake.View:
		drawn = &drawing{Width: v.Width, Height: v.Height, Wrap: v.Wrap, Walls: v.Walls, Food: []snake.Point{v.Food}}
		drawn.add(v.Body, v.Heading, false)
		return drawn, phrase.Capital(cmp.Or(endings[v.End].told, "left the game"))
	case snake.DuelView:
		drawn = &drawing{Width: v.Width, Height: v.Height, Food: []snake.Point{v.Food}}
		for seat, s := range v.Snakes {
			drawn.add(s.Body, s.Heading, engine.Seat(seat) != v.Seat)
		}
		caption = game.DuelCaption(last, v.Forfeit)
	case snake.ArenaView:
		alive, _ := before.(snake.ArenaView)
		drawn = &drawing{Width: v.Width, Height: v.Height, Food: alive.Food}
		for seat, s := range alive.Snakes {
			own := engine.Seat(seat) == v.Seat
			if drawn.add(s.Body, s.Heading, !own); own {
				caption = phrase.Capital(cmp.Or(endings[v.Snakes[seat].End].told, "left the game"))
			}
		}
	}
	return drawn, caption
}

func (f *drawing) add(body []snake.Point, heading snake.Direction, rival bool) {
	if len(body) == 0 {
		return
	}
	var path strings.Builder
	for i, cell := range body {
		before := body[max(0, i-1)]
		// The pen lifts at the head, and where the snake goes through an edge.
		if dx, dy := cell.X-before.X, cell.Y-before.Y; dx*dx+dy*dy != 1 {
			fmt.Fprintf(&path, "M%d %d", cell.X, cell.Y)
		}
		fmt.Fprintf(&path, "L%d %d", cell.X, cell.Y)
	}
	turns := map[snake.Direction]int{snake.Down: 90, snake.Left: 180, snake.Up: 270}
	f.Snakes = append(f.Snakes, trail{Path: path.String(), Head: body[0], Turn: turns[heading], Rival: rival})
}
