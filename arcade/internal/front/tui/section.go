package tui

import (
	"example.com/arcade/arcade/internal/term"
)

// section makes a canvas a surface with a title, or a box where there are no
// surfaces. It returns the room inside. The aside gives way if both do not fit.
func section(c *term.Canvas, ink term.Style, title, aside string) *term.Canvas {
	if c.Rich() && !c.ASCII() {
		// Half a row is left, to part it from whatever comes below.
		c.Paper(0, 0, c.Width, c.Height-1, term.Surface)
		c.Fill(0, c.Height-1, c.Width, 1, term.Surface.Solid(), '▀')
		c.Paper(0, 0, c.Width, 1, term.Raised)
	} else {
		c.Box(0, 0, c.Width, c.Height, term.Faint)
	}
	end := c.Text(1, 0, ink.Heavy(), " "+term.Clip(title, c.Width-4)+" ")
	if aside != "" && end+term.Width(aside)+3 <= c.Width {
		c.Right(c.Width-1, 0, term.Dim, " "+aside+" ")
	}
	return c.Part(2, 1, c.Width-4, c.Height-2)
}

// below is a canvas without its first rows.
func below(c *term.Canvas, rows int) *term.Canvas {
	rows = min(rows, c.Height)
	return c.Part(0, rows, c.Width, c.Height-rows)
}

// splitAcross parts a canvas into a left of some width and the rest, with a gap between.
func splitAcross(c *term.Canvas, width int) (left, right *term.Canvas) {
	const gap = 2
	return c.Part(0, 0, width, c.Height), c.Part(width+gap, 0, c.Width-width-gap, c.Height)
}

// splitDown parts a canvas into a top of some height and the rest, with a row between.
func splitDown(c *term.Canvas, height int) (top, bottom *term.Canvas) {
	return c.Part(0, 0, c.Width, height), below(c, height+1)
}

// gridCell is the i-th of a canvas's equal parts, row by row.
func gridCell(c *term.Canvas, columns, rows, i int) *term.Canvas {
	const across, down = 2, 1
	column, row := i%columns, i/columns
	x, right := column*(c.Width+across)/columns, (column+1)*(c.Width+across)/columns-across
	y, bottom := row*(c.Height+down)/rows, (row+1)*(c.Height+down)/rows-down
	return c.Part(x, y, right-x, bottom-y)
}

// drawNote centres a few sentences in a canvas that has nothing else to show. The first stands out.
func drawNote(c *term.Canvas, first string, more ...string) {
	width := min(c.Width, 60)
	lines := term.Paragraph(term.Bold, first, width)
	for _, text := range more {
		lines = append(lines, term.Paragraph(term.Plain, text, width)...)
	}
	lines = lines[:min(len(lines), c.Height)]
	term.CenterLines(c, (c.Height-len(lines))/2, lines)
}
