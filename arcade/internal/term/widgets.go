package term

import (
	"strconv"
	"strings"
)

const page = 10

// scrollBy is how far a key moves through n rows.
func scrollBy(key Key, n int) (rows int, scrolls bool) {
	switch {
	case key.Code == Up || key.Letter() == 'k':
		return -1, true
	case key.Code == Down || key.Letter() == 'j':
		return 1, true
	case key.Code == PageUp:
		return -page, true
	case key.Code == PageDown:
		return page, true
	case key.Code == Home:
		return -n, true
	case key.Code == End:
		return n, true
	}
	return 0, false
}

// Sideways is -1 or 1 for the left and right arrows, and otherwise 0.
func Sideways(key Key) int {
	switch key.Code {
	case Left:
		return -1
	case Right:
		return 1
	}
	return 0
}

// IsBack reports the keys that leave a screen where nothing is at stake.
func IsBack(key Key) bool {
	return key.Code == Escape || key.Code == Backspace || key.Letter() == 'q'
}

// Digit is the index, among n choices, that a key from 1 to 9 picks; otherwise -1.
func Digit(key Key, n int) int {
	if i := int(key.Letter() - '1'); i >= 0 && i < min(n, 9) {
		return i
	}
	return -1
}

// Numbered puts the key that Digit reads before a choice.
func Numbered(i int, choice string) string {
	if i >= 9 {
		return "   " + choice
	}
	return strconv.Itoa(i+1) + "  " + choice
}

// Cycle steps through n choices, round and round.
func Cycle(i, by, n int) int { return ((i+by)%n + n) % n }

// List is a cursor over rows.
type List struct {
	Cursor int
	top    int
}

// Key moves the cursor among n rows, and reports whether the key was for that.
func (l *List) Key(key Key, n int) bool {
	rows, scrolls := scrollBy(key, n)
	l.Cursor = max(0, min(l.Cursor+rows, n-1))
	return scrolls
}

// Choose is Key for a numbered menu. It reports whether Enter or a digit has chosen the cursor's row.
func (l *List) Choose(key Key, n int) bool {
	picked := Digit(key, n)
	if l.Key(key, n); picked >= 0 {
		l.Cursor = picked
	}
	return picked >= 0 || key.Code == Enter
}

// Window is the rows to show in a height, scrolled no more than the cursor needs.
func (l *List) Window(n, height int) (from, to int) {
	l.Cursor = max(0, min(l.Cursor, n-1))
	l.top = max(0, l.Cursor-height+1, min(l.top, l.Cursor, n-height))
	return l.top, min(n, l.top+height)
}

// Row starts a list's row with the cursor's bar and mark if it is there, and
// returns the styles for its main and lesser text. The row can be tapped, as
// long as the arrows move the cursor from row to row.
func Row(c *Canvas, x, y, width int, selected bool) (main, lesser Style) {
	if c.Tappable() {
		c.controls.rows = append(c.controls.rows, listRow{c.areaOf(x, y, width, 1, ""), selected})
	}
	if !selected {
		return Plain, Dim
	}
	c.Fill(x, y, width, 1, Selected, ' ')
	c.Text(x, y, Selected, "►")
	return Selected, Selected
}

// Pill draws text on a colour, a cell wider on each side, and returns the column after it.
func Pill(c *Canvas, x, y int, color Style, text string) int {
	x = c.Text(x, y, color.Solid(), "▐")
	x = c.Text(x, y, color.Filled().Heavy(), text)
	return c.Text(x, y, color.Solid(), "▌")
}

// Tabs draws choices in a row, the current one as a Pill. Where they do not
// all fit a width, those around the current one are shown.
func Tabs(c *Canvas, x, y, width, current int, choices ...string) {
	span := func(from, to int) int { return Width(strings.Join(choices[from:to], "")) + 2*(to-from) }
	from, to := 0, len(choices)
	if span(from, to) > width {
		for to-from > 1 && span(from, to) > width-2 {
			if current-from >= to-current {
				from++
			} else {
				to--
			}
		}
	}
	if from > 0 {
		x = c.Text(x, y, Dim, "…")
	}
	for i := from; i < to; i++ {
		if i == current {
			x = Pill(c, x, y, Accent, choices[i])
		} else {
			x = c.Text(x, y, Dim, " "+choices[i]+" ")
		}
	}
	if to < len(choices) {
		c.Text(x, y, Dim, "…")
	}
}

// Pager scrolls lines that may not fit.
type Pager struct{ top, hidden int }

// Key scrolls, and reports whether the key was for that.
func (p *Pager) Key(key Key) bool {
	rows, scrolls := scrollBy(key, p.hidden)
	p.top = max(0, min(p.top+rows, p.hidden))
	return scrolls
}

// Draw shows the lines in a rectangle, with arrows beside it where there are more.
func (p *Pager) Draw(c *Canvas, x, y, width, height int, lines []Line) {
	p.hidden = max(0, len(lines)-height)
	p.top = min(p.top, p.hidden)
	DrawLines(c, x, y, width, lines[p.top:min(len(lines), p.top+height)])
	Arrows(c, x+width, y, height, p.top > 0, p.top < p.hidden)
}

// Arrows marks the ends of a column beyond which there are more rows.
func Arrows(c *Canvas, x, y, height int, above, below bool) {
	if above {
		c.Text(x, y, Accent, "▲")
	}
	if below {
		c.Text(x, y+height-1, Accent, "▼")
	}
}
