// Package ui is the widgets that screens are built from, and the display that
// sends them to a terminal. It knows no arcade and no particular screen.
package ui

import (
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// The two window sizes that screens are made for.
var (
	Phone = terminal.Size{Width: 40, Height: 20}
	Full  = terminal.Size{Width: canvas.MaxWidth, Height: canvas.MaxHeight}
)

// Help is a title and paragraphs. One that starts with a space is kept as it is.
type Help struct {
	Title string
	Text  []string
}

// Span is text in one style.
type Span struct {
	Style canvas.Style
	Text  string
}

// Line is a row of spans.
type Line []Span

// Say starts a line.
func Say(style canvas.Style, text string) Line { return Line{{style, text}} }

// And continues a line.
func (l Line) And(style canvas.Style, text string) Line { return append(l, Span{style, text}) }

// Draw draws the line from a cell, within a width.
func (l Line) Draw(c *canvas.Canvas, x, y, width int) {
	end := x + width
	for _, span := range l {
		x = c.Text(x, y, span.Style, canvas.Clip(span.Text, end-x))
	}
}

func (l Line) width() (cells int) {
	for _, span := range l {
		cells += canvas.Width(span.Text)
	}
	return cells
}

// Center draws the line in the middle of a row.
func (l Line) Center(c *canvas.Canvas, y int) { l.Draw(c, max(0, (c.Width-l.width())/2), y, c.Width) }

// Paragraph wraps text to a width.
func Paragraph(style canvas.Style, text string, width int) []Line {
	var lines []Line
	for _, line := range canvas.Wrap(text, width) {
		lines = append(lines, Say(style, line))
	}
	return lines
}

// DrawLines draws lines downwards, and returns the row after them.
func DrawLines(c *canvas.Canvas, x, y, width int, lines []Line) int {
	for i, line := range lines {
		line.Draw(c, x, y+i, width)
	}
	return y + len(lines)
}

// CenterLines centres lines downwards, and returns the row after them.
func CenterLines(c *canvas.Canvas, y int, lines []Line) int {
	for i, line := range lines {
		line.Center(c, y+i)
	}
	return y + len(lines)
}

// Narrow reports a window, such as a phone's, with no room for two columns.
func Narrow(c *canvas.Canvas) bool { return c.Width < canvas.MaxWidth }

// BodyEnd is the first row that belongs to the keys.
func BodyEnd(c *canvas.Canvas) int {
	if Narrow(c) {
		return c.Height - 2
	}
	return c.Height - 1
}

// Header fills the top row. The aside gives way if both do not fit.
func Header(c *canvas.Canvas, title, aside string) {
	end := c.Text(1, 0, canvas.Accent, canvas.Clip(title, c.Width-2))
	if x := c.Width - 1 - canvas.Width(aside); x > end {
		c.Text(x, 0, canvas.Dim, aside)
	}
}

// Keys lists a screen's keys at the bottom. Each hint is a key, a space and
// what the key does. A narrow window has two rows for them.
func Keys(c *canvas.Canvas, hints ...string) {
	const gap = 2
	y := BodyEnd(c)
	for len(hints) > 0 {
		n, width := 1, canvas.Width(hints[0])
		for ; n < len(hints); n++ {
			wider := width + gap + canvas.Width(hints[n])
			if wider > c.Width {
				break
			}
			width = wider
		}
		if n == len(hints) {
			y = c.Height - 1
		}
		x := (c.Width - width) / 2
		for _, hint := range hints[:n] {
			space := max(0, strings.IndexByte(hint, ' '))
			x = c.Text(x, y, canvas.Bold, hint[:space])
			x = c.Text(x, y, canvas.Dim, hint[space:]) + gap
		}
		if hints, y = hints[n:], y+1; y == c.Height {
			return
		}
	}
}

// Panel draws a box with a title in its top edge.
func Panel(c *canvas.Canvas, x, y, width, height int, title string) {
	c.Box(x, y, width, height, canvas.Dim)
	c.Text(x+1, y, canvas.Bold, " "+canvas.Clip(title, width-4)+" ")
}

// Banner puts a few lines in a box over the middle of the screen.
func Banner(c *canvas.Canvas, top int, lines ...Line) {
	width := 0
	for _, line := range lines {
		width = max(width, line.width())
	}
	width = min(width+4+width%2, c.Width)
	x := (c.Width - width) / 2
	c.Fill(x, top, width, len(lines)+2, canvas.Plain, ' ')
	c.Box(x, top, width, len(lines)+2, canvas.Plain)
	CenterLines(c, top+1, lines)
}

// Bar draws how much of a whole is left.
func Bar(c *canvas.Canvas, x, y, width int, style canvas.Style, part, whole int64) {
	filled := 0
	if whole > 0 {
		filled = int((min(max(part, 0), whole)*int64(width) + whole - 1) / whole)
	}
	c.Fill(x, y, filled, 1, style, '━')
	c.Fill(x+filled, y, width-filled, 1, canvas.Dim, '─')
}

// Clock draws a draining bar and the seconds left.
func Clock(c *canvas.Canvas, x, y, width int, left, limit time.Duration) {
	style := canvas.Good
	if left <= 5*time.Second {
		style = canvas.Bad
	}
	Bar(c, x, y, width-5, style, int64(left), int64(limit))
	c.Right(x+width, y, style, fmt.Sprintf("%ds", Seconds(left)))
}

// Seconds rounds a countdown up, so that 0 means that it is over.
func Seconds(left time.Duration) int { return int((max(left, 0) + time.Second - 1) / time.Second) }
