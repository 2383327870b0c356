package tui

import (
	"regexp"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// drawFigures puts each value over its label at the top of a canvas, or lists
// them if they do not fit abreast, and returns the rows that they took. If large
// is set, so are the numbers, as long as they all can be.
func drawFigures(c *term.Canvas, ink term.Style, large bool, figures ...game.Figure) (rows int) {
	if len(figures) == 0 {
		return 0
	}
	width := c.Width / len(figures)
	for _, figure := range figures {
		if max(term.Width(figure.Label), term.Width(figure.Value)) >= width {
			return listFigures(c, ink, figures[:min(len(figures), c.Height)])
		}
		large = large && !c.ASCII() && largeValueWidth(figure.Value) < width
	}
	if rows = 2; large {
		rows = term.BigHeight + 1
	}
	for i, figure := range figures {
		cell := c.Part(i*width, 0, width, rows)
		if large {
			drawLargeValue(cell, ink, figure.Value)
		} else {
			cell.Center(0, ink.Heavy(), figure.Value)
		}
		cell.Center(rows-1, term.Dim, figure.Label)
	}
	return rows
}

func listFigures(c *term.Canvas, ink term.Style, figures []game.Figure) (rows int) {
	for y, figure := range figures {
		value := term.Clip(figure.Value, c.Width/2)
		room := c.Width - term.Width(value) - 1
		end := c.Text(0, y, term.Plain, term.Clip(figure.Label, room))
		c.Fill(end+1, y, room-end-1, 1, term.Faint, '╌')
		c.Right(c.Width, y, ink.Heavy(), value)
	}
	return len(figures)
}

// largeMarks are the punctuation of numbers, which the large font lacks.
var largeMarks = map[rune][term.BigHeight]string{'.': {" ", " ", "▀"}, ',': {" ", " ", "▌"}}

// largeWidth is the columns that a character of a value takes, with the gap after a large one.
func largeWidth(r rune) int {
	if _, is := largeMarks[r]; is {
		return 2
	}
	if r >= '0' && r <= '9' {
		return term.BigWidth(string(r)) + 1
	}
	return term.Width(string(r))
}

// snug drops the space after a number, since a large digit brings its own.
func snug(value string) string { return spaceAfterDigit.ReplaceAllString(value, "$1") }

var spaceAfterDigit = regexp.MustCompile(`(\d) `)

func largeValueWidth(value string) (width int) {
	for _, r := range snug(value) {
		width += largeWidth(r)
	}
	return width
}

// drawLargeValue centres a value such as "4.2 s", with its numbers in the large font.
func drawLargeValue(c *term.Canvas, ink term.Style, value string) {
	x := (c.Width - largeValueWidth(value) + 1) / 2
	for _, r := range snug(value) {
		width := largeWidth(r)
		switch mark, isMark := largeMarks[r]; {
		case isMark:
			for y, block := range mark {
				c.Text(x, y, ink.Solid(), block)
			}
		case r >= '0' && r <= '9':
			term.Big(c, x+(width-1)/2, 0, width, ink.Solid(), string(r))
		default:
			c.Text(x, 1, term.Bold, string(r))
		}
		x += width
	}
}
