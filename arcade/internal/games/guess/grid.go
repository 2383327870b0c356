package guess

import (
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/guess"
)

// A tile's colour never says anything of its own digit, unless the player's notes do.
const (
	typedColor     = term.Accent
	triedColor     = term.Wall
	inPlaceColor   = term.Good
	misplacedColor = term.Yellow
)

// tileSize is a tile's columns, and the rows from one try to the next.
type tileSize struct{ width, pitch int }

// tileSizes has the largest first.
var tileSizes = [...]tileSize{{14, 7}, {12, 6}, {9, 5}, {7, 4}, {5, 3}, {3, 2}, {1, 2}, {3, 1}, {1, 1}}

// large tiles have large digits.
func (s tileSize) large() bool { return s.pitch > 3 }

// suits is false for the sizes whose boxes, in ASCII, have no middle.
func (s tileSize) suits(c *term.Canvas) bool { return !c.ASCII() || !s.large() || s.pitch%2 == 1 }

// clueForm is how feedback is shown. It is always two counts, and never a mark for each place.
type clueForm uint8

// The forms, from the widest.
const (
	// inWords is ▐2 misplaced▌▐1 in place▌ 2B1A.
	inWords clueForm = iota
	// inColumns is ▐ 2 ▌ ▐ 1 ▌ 2B1A, under headings.
	inColumns
	// inShort is ▐2B1A▌.
	inShort
)

// grid is rows of tiles, each with its feedback on the right.
type grid struct {
	c *term.Canvas
	tileSize
	form   clueForm
	digits int
	// x and y are the cell at the top left.
	x, y int
}

// tilesWidth allows for the ends of a strip, which is what the narrowest tiles join into.
func (g grid) tilesWidth() int {
	if g.width == 1 {
		return 2*g.digits + 1
	}
	return g.digits*(g.width+1) - 1
}

// clueX is where feedback starts.
func (g grid) clueX() int { return g.x + g.tilesWidth() + 1 + g.pitch/3 }

func (g grid) fullWidth() int { return g.clueX() - g.x + g.clueWidth() }

// height is the rows that some tries take.
func (g grid) height(tries int) int {
	if g.pitch == 2 {
		return 2*tries - 1
	}
	return tries * g.pitch
}

func (g grid) tile(row, place int) term.Tile {
	tile := term.Tile{X: g.x + place*(g.width+1), Y: 2 * (g.y + row*g.pitch), Width: g.width, Height: 2*g.pitch - 1}
	switch {
	case g.pitch == 3:
		tile.Y, tile.Height = tile.Y+1, 4
	case g.width == 1:
		tile.Width, tile.Height = 3, 2
	case g.pitch < 3:
		tile.Height = 2
	}
	return tile
}

// middle is the screen row through the middle of a try.
func (g grid) middle(row int) int { return g.tile(row, 0).Row() }

// inkOn is the style of text on a tile. A surface is for what matters least.
func inkOn(color term.Style) term.Style {
	if color == term.Surface || color == term.Raised {
		return term.Dim
	}
	return color.Filled()
}

// drawTile shows a digit, or with "" an empty place.
func (g grid) drawTile(row, place int, color term.Style, digit string) {
	c, tile, ink := g.c, g.tile(row, place), inkOn(color)
	switch {
	case c.ASCII() && g.pitch >= 3 && color != term.Surface:
		c.Box(tile.X, g.y+row*g.pitch, g.width, g.pitch, term.Faint)
		if color != triedColor && ink != term.Dim {
			c.Fill(tile.X+1, g.y+row*g.pitch+1, g.width-2, g.pitch-2, ink, ' ')
		} else if ink != term.Dim {
			ink = term.Bold
		}
	case digit == "" && (!c.Rich() || c.ASCII() || g.pitch == 1):
		digit, ink = "·", term.Faint
	default:
		tile.Fill(c, color)
	}
	tile.Label(c, ink, digit)
}

// drawDigits shows a row of tiles in one colour.
func (g grid) drawDigits(row int, color term.Style, digits string) {
	for place := range g.digits {
		g.drawTile(row, place, color, digitAt(digits, place))
	}
}

func digitAt(digits string, place int) string {
	return digits[min(place, len(digits)):min(place+1, len(digits))]
}

// drawTyping shows a guess that is not yet made, with a cursor.
func (g grid) drawTyping(row int, typed string) {
	for place := range g.digits {
		switch digit := digitAt(typed, place); {
		case place == len(typed):
			g.drawTile(row, place, term.Raised, " ")
			g.tile(row, place).Write(g.c, term.Accent, g.cursor())
		case digit == "":
			g.drawTile(row, place, term.Raised, "")
		case strings.Contains(typed[:place], digit):
			g.drawTile(row, place, term.Bad, digit)
		default:
			g.drawTile(row, place, typedColor, digit)
		}
	}
	if len(typed) > g.digits {
		g.c.Text(g.x+g.tilesWidth(), g.middle(row), term.Alarm, typed[g.digits:])
	}
}

func (g grid) cursor() string {
	if g.large() && !g.c.ASCII() {
		return strings.Repeat("━", 4-g.width%2)
	}
	return "_"
}

// drawNumber counts a try, to the left of its tiles.
func (g grid) drawNumber(row, number int, style term.Style) {
	g.c.Right(g.x-1, g.middle(row), style, strconv.Itoa(number))
}

// codeWidth is that of the longest feedback as nBmA.
func (g grid) codeWidth() int { return len(guess.Feedback{B: g.digits}.String()) }
