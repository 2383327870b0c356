package twenty48

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twenty48"
)

// A move is shown in four pictures: two of the tiles on their way, one of the
// merged tiles swollen, and one at rest. A key never waits for them.
const (
	slideStep = 40 * time.Millisecond
	slideTime = 2 * slideStep
	swellTime = slideTime + 100*time.Millisecond
)

var redrawAfter = []time.Duration{slideStep, slideTime, swellTime}

const (
	// faceHeight is the rows that a tile fills, and gap the columns between tiles.
	faceHeight = 3
	gap        = 2
)

// grid is where the tiles go on the screen.
type grid struct {
	c *term.Canvas
	// x and y are the top left of the first tile's face.
	x, y      int
	tileWidth int
	// tall tiles have half a row above and below their faces.
	tall bool
}

func (g grid) rowPitch() int {
	if g.tall {
		return faceHeight + 2
	}
	return faceHeight + 1
}

func (g grid) width() int  { return twenty48.Size*(g.tileWidth+gap) - gap }
func (g grid) height() int { return (twenty48.Size-1)*g.rowPitch() + faceHeight }

func (g grid) place(cell twenty48.Cell) (x, y int) {
	return g.x + cell.Column*(g.tileWidth+gap), g.y + cell.Row*g.rowPitch()
}

// draw shows the board as it looks some time after its last move.
func (g grid) draw(view twenty48.View, age time.Duration) {
	sliding := view.Moves > 0 && age < slideTime
	for row, values := range view.Board {
		for column, value := range values {
			x, y := g.place(twenty48.Cell{Row: row, Column: column})
			if g.c.Text(x+g.tileWidth/2, y+1, term.Dim, "·"); value != 0 && !sliding {
				g.tile(x, y, g.tileWidth, value, "")
			}
		}
	}
	switch {
	case sliding:
		g.drawSlides(view.Last.Slides, 1+int(age/slideStep))
	case view.Moves > 0:
		g.markChanges(view, age < swellTime)
	}
}

// drawSlides shows the tiles one or two thirds of the way.
func (g grid) drawSlides(slides []twenty48.Slide, thirds int) {
	for _, slide := range slides {
		fromX, fromY := g.place(slide.From)
		toX, toY := g.place(slide.To)
		g.tile(fromX+(toX-fromX)*thirds/3, fromY+(toY-fromY)*thirds/3, g.tileWidth, slide.Value, "")
	}
}

// markChanges says in words which tiles merged and which is new, for as long as the move is the last.
func (g grid) markChanges(view twenty48.View, swollen bool) {
	for _, slide := range view.Last.Slides {
		if !slide.Merged {
			continue
		}
		sum := fmt.Sprintf("%d+%[1]d", slide.Value)
		if len(sum) > g.tileWidth {
			sum = fmt.Sprint("2×", slide.Value)
		}
		if x, y := g.place(slide.To); swollen {
			g.tile(x-1, y, g.tileWidth+2, 2*slide.Value, sum)
		} else {
			g.tile(x, y, g.tileWidth, 2*slide.Value, sum)
		}
	}
	cell := view.Last.New
	x, y := g.place(cell)
	g.tile(x, y, g.tileWidth, view.Board[cell.Row][cell.Column], "new")
}

// shade goes round again past the goal, where tiles also have stars.
func shade(value int) (fill, edge term.Style) {
	if value > goal {
		return term.Shade(level(value) - level(goal) + 2)
	}
	return term.Shade(level(value))
}

func (g grid) tile(x, y, width, value int, note string) {
	fill, edge := shade(value)
	stars := strings.Repeat("★", max(0, 1+level(value)-level(goal)))
	if g.tall {
		g.c.Fill(x, y-1, width, 1, edge, '▄')
		g.c.Fill(x, y+faceHeight, width, 1, edge, '▀')
	}
	g.c.Fill(x, y, width, faceHeight, fill, ' ')
	for row, text := range []string{stars, strconv.Itoa(value), note} {
		g.c.Text(x+(width-term.Width(text)+1)/2, y+row, fill, text)
	}
}
