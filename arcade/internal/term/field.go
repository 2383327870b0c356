package term

import (
	"fmt"
	"slices"
	"unicode"

	"golang.org/x/text/width"
)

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

// Edit applies a key to the field, or says why it does not fit.
func (f *Field) Edit(key Key) error {
	switch key.Code {
	case Char:
		return f.insert([]rune{key.Rune})
	case Paste:
		return f.insert([]rune(key.Text))
	case Backspace:
		f.remove(max(0, f.cursor-1), f.cursor)
	case Delete:
		f.remove(f.cursor, min(f.cursor+1, len(f.text)))
	case CtrlW:
		from := max(0, f.cursor-1)
		for from > 0 && !unicode.IsSpace(f.text[from-1]) {
			from--
		}
		f.remove(from, f.cursor)
	case CtrlU:
		f.Clear()
	case Home:
		f.cursor = 0
	case End:
		f.cursor = len(f.text)
	default:
		f.cursor = max(0, min(f.cursor+Sideways(key), len(f.text)))
	}
	return nil
}

func (f *Field) insert(typed []rune) error {
	if len(f.text)+len(typed) > f.Limit {
		return fmt.Errorf("too long: at most %d characters fit here", f.Limit)
	}
	for i, r := range typed {
		if folded := width.LookupRune(r).Folded(); folded != 0 && folded < unicode.MaxASCII {
			typed[i] = folded
		}
	}
	f.text = slices.Insert(f.text, f.cursor, typed...)
	f.cursor += len(typed)
	return nil
}

func (f *Field) remove(from, to int) {
	f.text, f.cursor = slices.Delete(f.text, from, to), from
}

// Draw shows the field and its cursor, scrolled to fit a width. The character
// at index fault, if there is one, is marked.
func (f *Field) Draw(c *Canvas, x, y, width, fault int) {
	if c.Tappable() {
		c.controls.Field = &fieldState{c.areaOf(x, y, width, 1, ""), f.Text(), f.Limit}
	}
	end, from := x+width, 0
	for Width(Visible(string(f.text[from:f.cursor]))) > width-2 && from < f.cursor {
		from++
	}
	for i := from; i <= len(f.text) && x < end-1; i++ {
		style, char := Bold, " "
		if i < len(f.text) {
			char = Visible(string(f.text[i]))
		}
		switch i {
		case fault:
			style = Alarm
		case f.cursor:
			style = Selected
		}
		x = c.Text(x, y, style, char)
	}
}
