package term

import "strconv"

// The largest canvas. A larger window has it in the middle, which bounds a session's memory.
const (
	MaxWidth  = 200
	MaxHeight = 60
)

// cell is a glyph and, in its top half, a Style. Zero is a plain blank.
type cell uint32

// A glyph is a character that fits 16 bits, or one of the numbers that Unicode
// keeps for surrogates, which are no characters.
const (
	glyphMask cell = 1<<16 - 1
	// wideTail is the glyph of a wide character's right half.
	wideTail cell = 0xD800
	// These index the clusters: characters that do not fit, or carry combining marks.
	firstCluster, lastCluster cell = wideTail + 1, 0xDFFF
)

func (c cell) glyph() cell  { return c & glyphMask }
func (c cell) style() Style { return Style(c >> 16) }

// grid is the cells of one frame.
type grid struct {
	Theme
	cells    []cell
	stride   int
	clusters *clusters
	hasWide  bool
	clipped  bool
	// controls is nil unless the frame is a browser's.
	controls *controls
}

func (g *grid) newCell(glyph cell, style Style) cell {
	if style = g.Palette.shown(style); glyph == ' ' {
		if !style.fills() {
			return 0
		}
		if glyph = 0; style&filled == 0 {
			style = Plain.On(style.paper())
		}
	}
	return glyph | cell(style)<<16
}

// Canvas is a frame, or a part of one. Whatever falls outside it is clipped.
type Canvas struct {
	Width, Height int

	left, top int
	*grid
}

// Part is a rectangle of the canvas, with its own 0, 0 and its own edges.
func (c *Canvas) Part(x, y, width, height int) *Canvas {
	left, top := max(0, min(x, c.Width)), max(0, min(y, c.Height))
	part := &Canvas{max(0, min(width, c.Width-left)), max(0, min(height, c.Height-top)), c.left + left, c.top + top, c.grid}
	c.clipped = c.clipped || left != x || top != y || part.Width != width || part.Height != height
	return part
}

// Middle is the part in the middle, of at most a size.
func (c *Canvas) Middle(width, height int) *Canvas {
	width, height = min(width, c.Width), min(height, c.Height)
	return c.Part((c.Width-width)/2, (c.Height-height)/2, width, height)
}

// Size is the canvas's.
func (c *Canvas) Size() Size { return Size{c.Width, c.Height} }

// Clipped reports whether anything has fallen outside the frame, or outside the part that it was drawn on.
func (c *Canvas) Clipped() bool { return c.clipped }

// ASCII reports whether drawing characters are being replaced by ASCII ones.
func (t Theme) ASCII() bool { return t.Charset != Unicode }

// Color reports whether there are at least 16 colours.
func (t Theme) Color() bool { return t.Palette.fill[Accent] != 0 }

// Rich reports whether there are 256 colours, and so surfaces.
func (t Theme) Rich() bool { return t.Palette.rich }

// Hues reports whether the player can be expected to tell hues apart.
func (t Theme) Hues() bool { return t.Palette.distinct }

// Text draws text from a cell, and returns the column after it.
func (c *Canvas) Text(x, y int, style Style, text string) int {
	if y < 0 || y >= c.Height {
		c.clipped = true
		return x + Width(text)
	}
	if c.Charset != ASCIIOnly {
		text = KeepOrder(text)
	}
	for _, r := range text {
		if c.Charset != Unicode {
			r = c.Charset.substitute(r)
		}
		switch runeWidth(r) {
		case 1:
			c.put(x, y, c.newCell(c.clusters.glyphOf(r), c.onPaperAt(x, y, style)))
			x++
		case 2:
			c.putWide(x, y, c.clusters.glyphOf(r), c.onPaperAt(x, y, style))
			x += 2
		default:
			c.combine(x-1, y, r)
		}
	}
	return x
}

func (c *Canvas) onPaperAt(x, y int, style Style) Style {
	if style.fills() || !c.holds(x, y) {
		return style
	}
	return style.On(c.row(y)[c.left+x].style().paper())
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

// Around draws text centred on a column.
func (c *Canvas) Around(middle, y int, style Style, text string) {
	c.Text(middle-Width(text)/2, y, style, text)
}

// Fill covers a rectangle with one narrow character, which keeps the paper under it as text does.
func (c *Canvas) Fill(x, y, width, height int, style Style, r rune) {
	glyph := cell(c.Charset.substitute(r))
	for row := max(y, 0); row < min(y+height, c.Height); row++ {
		for column := max(x, 0); column < min(x+width, c.Width); column++ {
			c.put(column, row, c.newCell(glyph, c.onPaperAt(column, row, style)))
		}
	}
}

// Paper blanks a rectangle to a colour, or with Plain to the terminal's own background.
func (c *Canvas) Paper(x, y, width, height int, color Style) {
	blank, from, to := c.newCell(' ', Plain.On(color)), max(x, 0), min(x+width, c.Width)
	for row := max(y, 0); row < min(y+height, c.Height) && from < to; row++ {
		// Only the ends can cut a wide character in half.
		c.put(from, row, blank)
		c.put(to-1, row, blank)
		for line, column := c.row(row)[c.left:], from+1; column < to; column++ {
			line[column] = blank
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

func (c *Canvas) holds(x, y int) bool { return x >= 0 && x < c.Width && y >= 0 && y < c.Height }

// row is as wide as the whole frame.
func (c *Canvas) row(y int) []cell { return c.cells[(c.top+y)*c.stride:][:c.stride] }

func (c *Canvas) put(x, y int, value cell) {
	if !c.holds(x, y) {
		c.clipped = true
		return
	}
	line, x := c.row(y), c.left+x
	// Half a wide character cannot be shown, so covering one half blanks the other.
	if c.hasWide {
		if line[x].glyph() == wideTail {
			line[x-1] = c.newCell(' ', line[x-1].style())
		} else if x+1 < len(line) && line[x+1].glyph() == wideTail {
			line[x+1] = c.newCell(' ', line[x+1].style())
		}
	}
	line[x] = value
}

func (c *Canvas) putWide(x, y int, glyph cell, style Style) {
	c.put(x, y, 0)
	c.put(x+1, y, 0)
	if x >= 0 && x+1 < c.Width {
		c.hasWide = true
		line := c.row(y)[c.left:]
		line[x], line[x+1] = c.newCell(glyph, style), c.newCell(wideTail, style)
	}
}

// combine adds a mark, or the one that KeepOrder writes, to the letter that ends
// at x. Anything else with no width, such as a control character, is dropped.
func (c *Canvas) combine(x, y int, mark rune) {
	if !isMark(mark) && mark != LeftToRightMark || !c.holds(x, y) {
		return
	}
	line, x := c.row(y), c.left+x
	if line[x].glyph() == wideTail {
		x--
	}
	if base := line[x]; base.glyph() != 0 {
		line[x] = c.newCell(c.clusters.extend(base.glyph(), mark), base.style())
	}
}
