package twentyfour

import (
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/term"
)

// standing is the row of figures above the table.
type standing struct {
	// Figures at the end give way where there is no room.
	figures         []figure
	lives, maxLives int
	// short, if set, stands in for the figures in a single row.
	short term.Line
}

type figure struct {
	label, value string
	style        term.Style
}

func (s standing) draw(c *term.Canvas) {
	switch {
	case c.Height > term.BigHeight:
		s.drawLarge(c)
	case s.short != nil:
		s.short.Center(c, 0)
	default:
		s.drawRow(c)
	}
}

func (s standing) hearts() term.Line {
	return term.Say(term.Bad, strings.Repeat(" ♥", s.lives)).And(term.Dim, strings.Repeat(" ·", s.maxLives-s.lives))
}

func (s standing) drawRow(c *term.Canvas) {
	hearts, x := s.hearts(), 0
	if s.maxLives > 0 && c.Width > 60 {
		hearts = slices.Concat(term.Say(term.Dim, "Lives"), hearts)
	}
	end := c.Width - hearts.Width()
	hearts.Draw(c, end, 0, c.Width)
	for _, f := range s.figures {
		line := term.Say(term.Dim, f.label+" ").And(f.style, f.value)
		if x+line.Width() > end {
			return
		}
		line.Draw(c, x, 0, end-x)
		x += line.Width() + 1 + c.Width/24
	}
}

func (s standing) drawLarge(c *term.Canvas) {
	columns := len(s.figures) + min(1, s.maxLives)
	middle := func(column int) int { return c.Width * (2*column + 1) / (2 * columns) }
	for i, f := range s.figures {
		c.Around(middle(i), 0, term.Dim, f.label)
		term.Big(c, middle(i), 1, c.Width/columns, f.style, f.value)
	}
	if s.maxLives == 0 {
		return
	}
	x := middle(columns - 1)
	if c.Around(x, 0, term.Dim, "Lives"); !painted(c) {
		s.hearts().Draw(c, x-s.maxLives-1, 2, 2*s.maxLives)
		return
	}
	for life := range s.maxLives {
		// A lost life is hollow, and not only grey.
		colors := map[rune]term.Style{'#': term.Bad, 'o': term.Bad}
		if life >= s.lives {
			colors = map[rune]term.Style{'#': term.Faint}
		}
		c.Sprite(x-3*s.maxLives+1+6*life, 2, 1, colors, "##.##", "#o#o#", "#ooo#", ".#o#.", "..#..")
	}
}
