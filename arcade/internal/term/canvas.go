package term

import (
	"strconv"
	"unicode/utf8"
)

// The largest canvas. A larger window has it in the middle, so memory follows
// what is drawn and not the window.
const (
	MaxWidth  = 80
	MaxHeight = 24
)

// cell is a glyph and, in its top byte, a Style. Zero is a plain blank.
type cell uint32

const (
	glyphMask cell = 1<<24 - 1
	// wideTail is the glyph of a wide character's right half.
	wideTail cell = utf8.MaxRune + 1
	// Glyphs from firstCluster up index the letters that carry combining marks.
	firstCluster cell = wideTail + 1
)

func (c cell) glyph() cell  { return c & glyphMask }
func (c cell) inked() bool  { return c != 0 }
func (c cell) style() Style { return Style(c >> 24) }

func newCell(glyph cell, style Style) cell {
	if glyph == ' ' {
		if !style.fills() {
			return 0
		}
		glyph = 0
	}
	return glyph | cell(style)<<24
}

type row [MaxWidth]cell

// Canvas is one frame. Whatever falls outside it is clipped.
type Canvas struct {
	Width, Height int

	rows     [MaxHeight]row
	charset  Charset
	clusters *clusters
	hasWide  bool
	clipped  bool
}

// Clipped reports whether anything has fallen outside the canvas.
func (c *Canvas) Clipped() bool { return c.clipped }

// ASCII reports whether drawing characters are being replaced by ASCII ones.
func (c *Canvas) ASCII() bool { return c.charset != Unicode }

// Text draws text from a cell, and returns the column after it.
func (c *Canvas) Text(x, y int, style Style, text string) int {
	if y < 0 || y >= c.Height {
		c.clipped = true
		return x + Width(text)
	}
	line := &c.rows[y]
	if c.charset != ASCIIOnly {
		text = KeepOrder(text)
	}
	for _, r := range text {
		if c.charset != Unicode {
			r = c.charset.substitute(r)
		}
		switch runeWidth(r) {
		case 1:
			c.put(line, x, newCell(cell(r), style))
			x++
		case 2:
			c.putWide(line, x, r, style)
			x += 2
		default:
			c.combine(line, x-1, r)
		}
	}
	return x
}

// Number draws a number, and returns the column after it.
func (c *Canvas) Number(x, y int, style Style, n int) int {
	return c.Text(x, y, style, strconv.Itoa(n))
}

// Right draws text so that it ends just before a column.
func (c *Canvas) Right(end, y int, style Style, text string) {
	c.Text(end-Width(text), y, style, text)
}

// Center draws text in the middle of a row.
func (c *Canvas) Center(y int, style Style, text string) {
	c.Text(max(0, (c.Width-Width(text))/2), y, style, text)
}

// Fill covers a rectangle with one narrow character.
func (c *Canvas) Fill(x, y, width, height int, style Style, r rune) {
	filler := newCell(cell(c.charset.substitute(r)), style)
	for at := max(y, 0); at < min(y+height, c.Height); at++ {
		from, to := max(x, 0), min(x+width, c.Width)
		if from >= to {
			return
		}
		// Only the ends can cut a wide character in half.
		line := &c.rows[at]
		c.put(line, from, filler)
		c.put(line, to-1, filler)
		for column := from + 1; column < to; column++ {
			line[column] = filler
		}
	}
}

// Box draws a frame on the edge of a rectangle.
func (c *Canvas) Box(x, y, width, height int, style Style) {
	c.frame(x, y, width, height, style, '─', '│')
}

// OpenBox draws a frame that looks as if things can pass through it.
func (c *Canvas) OpenBox(x, y, width, height int, style Style) {
	c.frame(x, y, width, height, style, '╌', '╎')
}

func (c *Canvas) frame(x, y, width, height int, style Style, across, down rune) {
	right, bottom := x+width-1, y+height-1
	c.Fill(x+1, y, width-2, 1, style, across)
	c.Fill(x+1, bottom, width-2, 1, style, across)
	c.Fill(x, y+1, 1, height-2, style, down)
	c.Fill(right, y+1, 1, height-2, style, down)
	c.Text(x, y, style, "╭")
	c.Text(right, y, style, "╮")
	c.Text(x, bottom, style, "╰")
	c.Text(right, bottom, style, "╯")
}

func (c *Canvas) put(line *row, x int, value cell) {
	if x < 0 || x >= c.Width {
		c.clipped = true
		return
	}
	// Half a wide character cannot be shown, so covering one half blanks the other.
	if c.hasWide {
		if line[x].glyph() == wideTail {
			line[x-1] = 0
		} else if x+1 < c.Width && line[x+1].glyph() == wideTail {
			line[x+1] = 0
		}
	}
	line[x] = value
}

func (c *Canvas) putWide(line *row, x int, r rune, style Style) {
	c.put(line, x, 0)
	c.put(line, x+1, 0)
	if x >= 0 && x+1 < c.Width {
		c.hasWide = true
		line[x], line[x+1] = newCell(cell(r), style), newCell(wideTail, style)
	}
}

// combine adds a mark, or the one that KeepOrder writes, to the letter that ends
// at x. Anything else with no width, such as a control character, is dropped.
func (c *Canvas) combine(line *row, x int, mark rune) {
	if !isMark(mark) && mark != LeftToRightMark || x < 0 || x >= c.Width {
		return
	}
	if line[x].glyph() == wideTail {
		x--
	}
	if base := line[x]; base.glyph() != 0 {
		line[x] = newCell(c.clusters.extend(base.glyph(), mark), base.style())
	}
}
