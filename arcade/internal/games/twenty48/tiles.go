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
// merged tiles swollen and the new one small, and one at rest. A key never waits for them.
const (
	slideStep = 40 * time.Millisecond
	slideTime = 2 * slideStep
	swellTime = slideTime + 100*time.Millisecond
)

var redrawAfter = []time.Duration{slideStep, slideTime, swellTime}

const (
	// gap is the dots between tiles, and around them.
	gap = 2
	// leastTile is the height in dots of a tile with three rows of text.
	leastTile = 6
	// leastLarge is the width of a tile that holds 2048 in large digits.
	leastLarge = 17
)

// grid is where the tiles go on the screen. Heights and y count dots, two to a row.
type grid struct {
	c *term.Canvas
	// x and y are the top left of the board.
	x, y                  int
	tileWidth, tileHeight int
}

// fitGrid is the largest board within some columns and rows, at their top left.
func fitGrid(c *term.Canvas, width, rows, least int) grid {
	const most, usualWidth = 24, 9
	widest := (width-gap)/twenty48.Size - gap
	g := grid{c: c}
	for g.tileHeight = most; ; g.tileHeight -= 2 {
		// A tile's middle must be a whole row, so every other size starts in half of one.
		g.y, g.tileWidth = 1-g.tileHeight/2%2, max(g.tileHeight+1, usualWidth)
		if g.tileWidth > leastLarge && !c.ASCII() {
			g.tileWidth++ // the largest digits have an even width
		}
		g.tileWidth = min(g.tileWidth, widest)
		if g.tileHeight <= least || g.rows() <= rows && g.tileWidth >= g.tileHeight && (g.y == 0 || !c.ASCII()) {
			return g
		}
	}
}

func (g grid) width() int  { return twenty48.Size*(g.tileWidth+gap) + gap }
func (g grid) height() int { return twenty48.Size*(g.tileHeight+gap) + gap }

// top and rows are the rows that the board touches.
func (g grid) top() int  { return g.y / 2 }
func (g grid) rows() int { return g.height()/2 + g.y%2 }

func (g grid) moved(columns, rows int) grid {
	g.x, g.y = g.x+columns, g.y+2*rows
	return g
}

func (g grid) place(cell twenty48.Cell) term.Tile {
	return term.Tile{
		X: g.x + gap + cell.Column*(g.tileWidth+gap), Y: g.y + gap + cell.Row*(g.tileHeight+gap),
		Width: g.tileWidth, Height: g.tileHeight,
	}
}

// drawBoard shows the surface and its slots, with some tiles in them.
func (g grid) drawBoard(board twenty48.Board) {
	switch surface := (term.Tile{X: g.x, Y: g.y, Width: g.width(), Height: g.height()}); {
	case g.c.Rich() && g.tileWidth >= leastLarge:
		surface.Fill(g.c, term.Raised)
	case g.c.Rich():
		surface.FillSquare(g.c, term.Raised)
	default:
		g.c.Box(g.x, g.top(), g.width(), g.rows(), term.Faint)
	}
	for row, values := range board {
		for column, value := range values {
			g.drawTile(g.place(twenty48.Cell{Row: row, Column: column}), value)
		}
	}
}

// draw shows the board as it looks some time after its last move.
func (g grid) draw(view twenty48.View, age time.Duration) {
	switch {
	case view.Moves == 0 || age >= swellTime:
		g.drawBoard(view.Board)
	case age < slideTime:
		g.drawBoard(twenty48.Board{})
		g.drawSlides(view.Last.Slides, 1+int(age/slideStep))
	default:
		g.drawSwollen(view)
	}
}

// drawSlides shows the tiles one or two thirds of the way.
func (g grid) drawSlides(slides []twenty48.Slide, thirds int) {
	for _, slide := range slides {
		tile, to := g.place(slide.From), g.place(slide.To)
		tile.X += (to.X - tile.X) * thirds / 3
		tile.Y += (to.Y - tile.Y) * thirds / 6 * 2
		g.drawTile(tile, slide.Value)
	}
}

func (g grid) drawSwollen(view twenty48.View) {
	board, fresh := view.Board, view.Last.New
	board[fresh.Row][fresh.Column] = 0
	g.drawBoard(board)
	shrink := g.tileHeight / 5
	g.drawTile(g.place(fresh).Grown(-shrink, -shrink), view.Board[fresh.Row][fresh.Column])
	// Without a surface, a taller tile would cover the frame.
	taller := 0
	if g.c.Rich() {
		taller = 1
	}
	for _, slide := range view.Last.Slides {
		if slide.Merged {
			g.drawTile(g.place(slide.To).Grown(1, taller), 2*slide.Value)
		}
	}
}

// markChanges says in words which tiles merged and which is new.
func (g grid) markChanges(view twenty48.View) {
	mark := func(cell twenty48.Cell, words string) {
		tile := g.place(cell)
		fill, _ := shade(view.Board[cell.Row][cell.Column])
		g.c.Text(tile.X+(tile.Width-term.Width(words)+1)/2, (tile.Y+tile.Height)/2-1, fill, words)
	}
	for _, slide := range view.Last.Slides {
		if sum := fmt.Sprintf("%d+%[1]d", slide.Value); slide.Merged && len(sum) <= g.tileWidth {
			mark(slide.To, sum)
		} else if slide.Merged {
			mark(slide.To, fmt.Sprint("2×", slide.Value))
		}
	}
	mark(view.Last.New, "new")
}

// shade goes round again past the goal, where tiles also have stars.
func shade(value int) (fill, edge term.Style) {
	if value > goal {
		return term.Shade(level(value) - level(goal) + 2)
	}
	return term.Shade(level(value))
}

// drawTile shows an empty slot for a value of 0.
func (g grid) drawTile(tile term.Tile, value int) {
	c := g.c
	switch {
	case value == 0 && c.Rich():
		tile.Fill(c, term.Faint)
		return
	case value == 0:
		tile.Write(c, term.Dim, "·")
		return
	}
	fill, edge := shade(value)
	tile.Fill(c, edge)
	if g.tileWidth >= leastLarge {
		tile.Label(c, fill, strconv.Itoa(value))
	} else {
		tile.Write(c, fill, strconv.Itoa(value))
	}
	if stars := 1 + level(value) - level(goal); stars > 0 && tile.Height >= leastTile {
		c.Text(tile.X+(tile.Width-stars+1)/2, (tile.Y+1)/2+tile.Height/20, fill, strings.Repeat("★", stars))
	}
}
