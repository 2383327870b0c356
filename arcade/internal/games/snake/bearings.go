package snake

import (
	"fmt"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine/snake"
)

// outlook is a field from one snake's head.
type outlook struct {
	width, height int
	wrap          bool
	body, walls   []snake.Point
	others        [][]snake.Point
	heading       snake.Direction
	food          snake.Point
}

// bearings is like "Heading left. Food 3 left, 2 up. Wall 11 left, wall 11 up, body 2 down."
func (o outlook) bearings() string {
	ways := []snake.Direction{o.heading, snake.Up, snake.Down}
	if o.heading == snake.Up || o.heading == snake.Down {
		ways = []snake.Direction{o.heading, snake.Left, snake.Right}
	}
	dangers := make([]string, len(ways))
	for i, way := range ways {
		dangers[i] = "clear " + way.String()
		if what, moves := o.danger(way); moves > 0 {
			dangers[i] = fmt.Sprintf("%s %d %s", what, moves, way)
		}
	}
	return fmt.Sprintf("Heading %s. Food %s. %s", o.heading, o.wayToFood(), phrase.Sentence(strings.Join(dangers, ", ")))
}

func (o outlook) wayToFood() string {
	var legs []string
	leg := func(offset, side int, back, forth snake.Direction) {
		if o.wrap {
			offset = (offset+side+side/2)%side - side/2
		}
		if offset < 0 {
			legs = append(legs, fmt.Sprintf("%d %s", -offset, back))
		} else if offset > 0 {
			legs = append(legs, fmt.Sprintf("%d %s", offset, forth))
		}
	}
	leg(int(o.food.X-o.body[0].X), o.width, snake.Left, snake.Right)
	leg(int(o.food.Y-o.body[0].Y), o.height, snake.Up, snake.Down)
	if len(legs) == 0 {
		return "is not in sight"
	}
	return strings.Join(legs, ", ")
}

// danger finds what lies first in a straight line, and on which move it would
// be hit; 0 if nothing does.
func (o outlook) danger(way snake.Direction) (what string, moves int) {
	at := o.body[0]
	// The tail's cell is free by the time the head can get there.
	body := o.body[1:max(1, len(o.body)-1)]
	for moves = 1; moves <= max(o.width, o.height); moves++ {
		at = o.step(at, way)
		switch {
		case at.X < 0 || at.Y < 0 || int(at.X) >= o.width || int(at.Y) >= o.height || slices.Contains(o.walls, at):
			return "wall", moves
		case slices.Contains(body, at):
			return "body", moves
		case slices.ContainsFunc(o.others, func(other []snake.Point) bool { return slices.Contains(other, at) }):
			return "snake", moves
		}
	}
	return "", 0
}

func (o outlook) step(from snake.Point, way snake.Direction) snake.Point {
	offset := [...]snake.Point{snake.Up: {Y: -1}, snake.Down: {Y: 1}, snake.Left: {X: -1}, snake.Right: {X: 1}}[way]
	from.X, from.Y = from.X+offset.X, from.Y+offset.Y
	if o.wrap {
		width, height := int16(o.width), int16(o.height)
		from.X, from.Y = (from.X+width)%width, (from.Y+height)%height
	}
	return from
}

// lookout picks the few ticks of a game on the clock that are worth speaking of.
// Its zero value speaks of the next.
type lookout struct {
	heading       snake.Direction
	length, ticks int
}

func (l *lookout) report(s *game.Story, o outlook, ticks int) {
	const quietTicks, closeCall = 16, 5
	what, moves := o.danger(o.heading)
	switch {
	case len(o.body) != l.length || s.Role == game.Playing && (o.heading != l.heading || ticks-l.ticks >= quietTicks):
		*l = lookout{heading: o.heading, length: len(o.body), ticks: ticks}
		s.Say("Length %d. %s", len(o.body), o.bearings())
	case s.Role == game.Playing && moves == closeCall && ticks-l.ticks > 1:
		l.ticks = ticks
		s.Say("%s", phrase.Sentence(what+" ahead"))
	}
}
