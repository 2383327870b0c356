package ui

import (
	"slices"
	"unicode"

	"golang.org/x/text/width"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

const page = 10

// scrollBy is how far a key moves through n rows.
func scrollBy(key terminal.Key, n int) (rows int, scrolls bool) {
	switch {
	case key.Code == terminal.Up || key.Letter() == 'k':
		return -1, true
	case key.Code == terminal.Down || key.Letter() == 'j':
		return 1, true
	case key.Code == terminal.PageUp:
		return -page, true
	case key.Code == terminal.PageDown:
		return page, true
	case key.Code == terminal.Home:
		return -n, true
	case key.Code == terminal.End:
		return n, true
	}
	return 0, false
}

// Sideways is -1 or 1 for the left and right arrows, and otherwise 0.
func Sideways(key terminal.Key) int {
	switch key.Code {
	case terminal.Left:
		return -1
	case terminal.Right:
		return 1
	}
	return 0
}

// Cycle steps through n choices, round and round.
func Cycle(i, by, n int) int { return ((i+by)%n + n) % n }

// List is a cursor over rows.
type List struct {
	Cursor int
	top    int
}

// Key moves the cursor among n rows, and reports whether the key was for that.
func (l *List) Key(key terminal.Key, n int) bool {
	rows, scrolls := scrollBy(key, n)
	l.Cursor = max(0, min(l.Cursor+rows, n-1))
	return scrolls
}

// Window is the rows to show in a height, scrolled no more than the cursor needs.
func (l *List) Window(n, height int) (from, to int) {
	l.Cursor = max(0, min(l.Cursor, n-1))
	l.top = max(0, l.Cursor-height+1, min(l.top, l.Cursor, n-height))
	return l.top, min(n, l.top+height)
}

// Row starts a list's row with the cursor's bar and mark if it is there, and
// returns the styles for its main and lesser text.
func Row(c *canvas.Canvas, x, y, width int, selected bool) (main, lesser canvas.Style) {
	if !selected {
		return canvas.Plain, canvas.Dim
	}
	c.Fill(x, y, width, 1, canvas.Selected, ' ')
	c.Text(x, y, canvas.Selected, "►")
	return canvas.Selected, canvas.Selected
}

// Tabs draws choices in a row, the current one in brackets, and returns the column after them.
func Tabs(c *canvas.Canvas, x, y, current int, choices ...string) int {
	for i, choice := range choices {
		if i == current {
			x = c.Text(x, y, canvas.Accent, "["+choice+"]")
		} else {
			x = c.Text(x, y, canvas.Dim, " "+choice+" ")
		}
	}
	return x
}

// Pager scrolls lines that may not fit.
type Pager struct{ top, hidden int }

// Key scrolls, and reports whether the key was for that.
func (p *Pager) Key(key terminal.Key) bool {
	rows, scrolls := scrollBy(key, p.hidden)
	p.top = max(0, min(p.top+rows, p.hidden))
	return scrolls
}

// Draw shows the lines in a rectangle, with arrows beside it where there are more.
func (p *Pager) Draw(c *canvas.Canvas, x, y, width, height int, lines []Line) {
	p.hidden = max(0, len(lines)-height)
	p.top = min(p.top, p.hidden)
	DrawLines(c, x, y, width, lines[p.top:min(len(lines), p.top+height)])
	if p.top > 0 {
		c.Text(x+width, y, canvas.Accent, "▲")
	}
	if p.top < p.hidden {
		c.Text(x+width, y+height-1, canvas.Accent, "▼")
	}
}

// Field is one line of typing.
type Field struct {
	// Limit is the most characters that it takes.
	Limit  int
	text   []rune
	cursor int
}

// Text is what has been typed.
func (f *Field) Text() string { return string(f.text) }

// Empty reports whether nothing has been typed.
func (f *Field) Empty() bool { return len(f.text) == 0 }

// Clear empties the field.
func (f *Field) Clear() { f.text, f.cursor = nil, 0 }

// Edit applies a key to the field, and tells the player if it does not fit.
func (f *Field) Edit(s *Session, key terminal.Key) {
	switch key.Code {
	case terminal.Char:
		f.insert(s, []rune{key.Rune})
	case terminal.Paste:
		f.insert(s, []rune(key.Text))
	case terminal.Backspace:
		f.remove(max(0, f.cursor-1), f.cursor)
	case terminal.Delete:
		f.remove(f.cursor, min(f.cursor+1, len(f.text)))
	case terminal.CtrlW:
		from := max(0, f.cursor-1)
		for from > 0 && !unicode.IsSpace(f.text[from-1]) {
			from--
		}
		f.remove(from, f.cursor)
	case terminal.CtrlU:
		f.Clear()
	case terminal.Home:
		f.cursor = 0
	case terminal.End:
		f.cursor = len(f.text)
	default:
		f.cursor = max(0, min(f.cursor+Sideways(key), len(f.text)))
	}
}

func (f *Field) insert(s *Session, typed []rune) {
	if len(f.text)+len(typed) > f.Limit {
		s.Flash(canvas.Bad, "Too long: at most "+phrase.Count(f.Limit, "character", "characters")+" fit here.")
		return
	}
	for i, r := range typed {
		if folded := width.LookupRune(r).Folded(); folded != 0 && folded < unicode.MaxASCII {
			typed[i] = folded
		}
	}
	f.text = slices.Insert(f.text, f.cursor, typed...)
	f.cursor += len(typed)
}

func (f *Field) remove(from, to int) {
	f.text, f.cursor = slices.Delete(f.text, from, to), from
}

// Draw shows the field and its cursor, scrolled to fit a width. The character
// at index fault, if there is one, is marked.
func (f *Field) Draw(c *canvas.Canvas, x, y, width, fault int) {
	end, from := x+width, 0
	for canvas.Width(string(f.text[from:f.cursor])) > width-2 && from < f.cursor {
		from++
	}
	for i := from; i <= len(f.text) && x < end-1; i++ {
		style, char := canvas.Bold, " "
		if i < len(f.text) {
			char = string(f.text[i])
		}
		switch i {
		case fault:
			style = canvas.Alarm
		case f.cursor:
			style = canvas.Selected
		}
		x = c.Text(x, y, style, char)
	}
}
