package snake

import (
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/snake"
)

// A sprite faces right. Its middle 3×3 is a cell's own, and the rim lies in the
// gaps that are left between cells, so that a coiled snake can be followed.
type sprite [5]string

var (
	segment = sprite{"", ".###", ".###", ".###"}
	spotted = sprite{"", ".###", ".#k#", ".###"}
	tailEnd = sprite{"", "...#", ".###", "...#"}
	link    = sprite{"", "....#", "....#", "....#"}
	bulge   = sprite{".###", "#####", "#####", "#####", ".###"}
	apple   = sprite{"..ll", ".rlr", "rwrrr", "rrrrr", ".rrr"}
	heads   = [...]sprite{
		looking: {".###", "##wk#", "#####", "##wk#", ".###"},
		biting:  {".####", "#wk#", "###rr", "#wk#", ".####"},
		crashed: {".###", "#k#k#", "##k##", "#k#k#", ".###"},
	}
)

// sprite draws on a cell, turned to face a way.
func (f *field) sprite(at snake.Point, way snake.Direction, colors map[rune]term.Style, picture sprite) {
	zoom := f.scale / spriteScale
	left, top := f.dot(at)
	forward := steps[way]
	for row, letters := range picture {
		for column, letter := range letters {
			ahead, aside := column-2, row-2
			x := left + zoom*(1+ahead*int(forward.X)+aside*int(forward.Y)) + zoom/2
			y := top + zoom*(1+ahead*int(forward.Y)+aside*int(forward.X)) + zoom/2
			if color, drawn := colors[letter]; drawn {
				f.square(x, y, zoom, color)
			}
		}
	}
}

// square leaves out the dots that would lie on the border.
func (f *field) square(x, y, side int, color term.Style) {
	left, top := max(x, f.x), max(y, 2*f.y)
	right, bottom := min(x+side, f.x+f.columns()), min(y+side, 2*(f.y+f.rows()))
	f.c.Dots(left, top, right-left, bottom-top, color)
}

// toward is the way from a cell to the next, which may be across an edge that wraps.
func toward(from, to snake.Point) snake.Direction {
	switch across, down := to.X-from.X, to.Y-from.Y; {
	case across == 1 || across < -1:
		return snake.Right
	case across != 0:
		return snake.Left
	case down == 1 || down < -1:
		return snake.Down
	}
	return snake.Up
}

func (f *field) drawSegment(s serpent, i int, color term.Style) {
	picture, way := segment, toward(s.body[i], s.body[i-1])
	switch {
	case color == term.Leaf:
		picture, color = bulge, s.skin.color
	case i == len(s.body)-1:
		picture = tailEnd
	case s.skin.letter != 0:
		picture = spotted
	}
	colors := map[rune]term.Style{'#': color, 'k': term.Black}
	f.sprite(s.body[i], way, colors, picture)
	f.sprite(s.body[i], way, colors, link)
}

func (f *field) drawHead(s serpent) {
	color := s.skin.color
	if s.face == crashed {
		color = term.Bad
	}
	f.sprite(s.body[0], s.heading, map[rune]term.Style{'#': color, 'w': term.White, 'k': term.Black, 'r': term.Prize}, heads[s.face])
}
