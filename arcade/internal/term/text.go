package term

import (
	"fmt"
	"strings"
	"time"
)

// The window sizes that screens are made for: the least, the usual, and the least that is Roomy.
var (
	Phone = Size{Width: 40, Height: 20}
	Full  = Size{Width: 80, Height: 24}
	Large = Size{Width: 120, Height: 40}
)

// Help is a title and paragraphs. One that starts with a space is kept as it is.
type Help struct {
	Title string
	Text  []string
	// Touch, if set, says how a finger or a mouse does it. It comes first, in a browser.
	Touch string
	// Picture, if set, fills a canvas above the text, where there is room.
	Picture func(*Canvas)
}

// Span is text in one style.
type Span struct {
	Style Style
	Text  string
}

// Line is a row of spans.
type Line []Span

// Say starts a line.
func Say(style Style, text string) Line { return Line{{style, text}} }

// And continues a line.
func (l Line) And(style Style, text string) Line { return append(l, Span{style, text}) }

// Draw draws the line from a cell, within a width.
func (l Line) Draw(c *Canvas, x, y, width int) {
	end := x + width
	for _, span := range l {
		x = c.Text(x, y, span.Style, Clip(span.Text, end-x))
	}
}

// Width is how many cells the line takes.
func (l Line) Width() (cells int) {
	for _, span := range l {
		cells += Width(span.Text)
	}
	return cells
}

// Center draws the line in the middle of a row.
func (l Line) Center(c *Canvas, y int) { l.Draw(c, max(0, (c.Width-l.Width())/2), y, c.Width) }

// Paragraph wraps text to a width.
func Paragraph(style Style, text string, width int) []Line {
	var lines []Line
	for _, line := range Wrap(text, width) {
		lines = append(lines, Say(style, line))
	}
	return lines
}

// DrawLines draws lines downwards, and returns the row after them.
func DrawLines(c *Canvas, x, y, width int, lines []Line) int {
	for i, line := range lines {
		line.Draw(c, x, y+i, width)
	}
	return y + len(lines)
}

// CenterLines centres lines downwards, and returns the row after them.
func CenterLines(c *Canvas, y int, lines []Line) int {
	for i, line := range lines {
		line.Center(c, y+i)
	}
	return y + len(lines)
}

// Narrow reports a window, such as a phone's, with no room for two columns.
func Narrow(c *Canvas) bool { return c.Width < Full.Width }

// Roomy reports a window with room to draw things twice as large.
func Roomy(c *Canvas) bool { return c.Size().Holds(Large) }

// Body is the part between the header and the keys.
func Body(c *Canvas) *Canvas { return c.Part(0, 1, c.Width, BodyEnd(c)-1) }

// BodyEnd is the first row that belongs to the keys.
func BodyEnd(c *Canvas) int {
	if Narrow(c) {
		return c.Height - 2
	}
	return c.Height - 1
}

// Header fills the top row. The aside gives way if both do not fit.
func Header(c *Canvas, title, aside string) {
	c.Paper(0, 0, c.Width, 1, Surface)
	end := c.Text(1, 0, Accent, Clip(title, c.Width-2))
	if x := c.Width - 1 - Width(aside); x > end {
		c.Text(x, 0, Dim, aside)
	}
}

// Keys lists a screen's keys at the bottom. Each hint is a key, a space and
// what the key does. A narrow window has two rows for them, and a touch screen a button for each.
func Keys(c *Canvas, hints ...string) {
	const gap = 2
	c.listKeys(hints)
	y := BodyEnd(c)
	for len(hints) > 0 {
		n, width := 1, Width(hints[0])
		for ; n < len(hints); n++ {
			wider := width + gap + Width(hints[n])
			if wider > c.Width {
				break
			}
			width = wider
		}
		if n == len(hints) {
			y = c.Height - 1
		}
		c.Paper(0, y, c.Width, 1, Surface)
		x := (c.Width - width) / 2
		for _, hint := range hints[:n] {
			c.tapHint(x, y, hint)
			space := max(0, strings.IndexByte(hint, ' '))
			x = c.Text(x, y, Bold, hint[:space])
			x = c.Text(x, y, Dim, hint[space:]) + gap
		}
		if hints, y = hints[n:], y+1; y == c.Height {
			return
		}
	}
}

// Panel draws a box with a title in its top edge.
func Panel(c *Canvas, x, y, width, height int, title string) {
	c.Box(x, y, width, height, Faint)
	c.Text(x+1, y, Bold, " "+Clip(title, width-4)+" ")
}

// Banner puts a few lines in a box over the middle of the screen.
func Banner(c *Canvas, top int, lines ...Line) {
	width := Phone.Width - 4
	for _, line := range lines {
		width = max(width, line.Width())
	}
	width = min(width+4+width%2, c.Width)
	x := (c.Width - width) / 2
	c.Paper(x, top, width, len(lines)+2, Surface)
	c.Box(x, top, width, len(lines)+2, Accent)
	CenterLines(c, top+1, lines)
}

// Clock draws a draining bar and the seconds left of a limit, which is not 0.
func Clock(c *Canvas, x, y, width int, left, limit time.Duration) {
	style := Good
	if left <= 5*time.Second {
		style = Bad
	}
	bar := width - 5
	full := int((min(max(left, 0), limit)*time.Duration(bar) + limit - 1) / limit)
	c.Fill(x, y, full, 1, style, '━')
	c.Fill(x+full, y, bar-full, 1, Faint, '─')
	c.Right(x+width, y, style, fmt.Sprintf("%ds", SecondsLeft(left)))
}

// SecondsLeft rounds a countdown up, so that 0 means that it is over.
func SecondsLeft(left time.Duration) int { return int((max(left, 0) + time.Second - 1) / time.Second) }
