package cli

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/term"
)

// editor is the keyboard of a terminal in raw mode. It echoes and edits the
// line with nothing but backspaces, which any terminal and screen reader follows.
type editor struct {
	echo io.Writer
	// arrows makes an arrow key a whole line, for games that steer.
	arrows bool

	decoder  term.Decoder
	line     []byte
	skipping bool
	// aside is set while output has taken the line's place.
	aside bool
}

func (e *editor) feed(data []byte, hear func(input)) {
	e.decoder.Feed(data, time.Now(), func(key term.Key) { e.press(key, hear) })
}

func (e *editor) press(key term.Key, hear func(input)) {
	e.comeBack()
	switch key.Code {
	case term.Char:
		e.insert(string(key.Rune), hear)
	case term.Paste:
		e.insert(key.Text, hear)
	case term.Tab:
		e.insert(" ", hear)
	case term.Enter:
		if !e.skipping {
			e.enter(lineOf(e.line), hear)
		}
		e.skipping = false
	case term.Backspace:
		_, size := utf8.DecodeLastRune(e.line)
		e.cut(len(e.line) - size)
	case term.CtrlW:
		word := bytes.TrimRightFunc(e.line, unicode.IsSpace)
		e.cut(len(bytes.TrimRightFunc(word, func(r rune) bool { return !unicode.IsSpace(r) })))
	case term.CtrlU:
		e.cut(0)
		e.skipping = false
	case term.CtrlC, term.CtrlD:
		e.enter(input{kind: quit}, hear)
	default:
		if way := arrow(key.Code); way != "" && e.arrows && len(e.line) == 0 && !e.skipping {
			e.insert(way, hear)
			e.enter(input{text: way}, hear)
		}
	}
}

func arrow(code term.Code) string {
	return map[term.Code]string{term.Up: "up", term.Down: "down", term.Left: "left", term.Right: "right"}[code]
}

func (e *editor) insert(text string, hear func(input)) {
	switch {
	case e.skipping:
	case len(e.line)+len(text) > term.MaxLine:
		e.skipping = true
		e.enter(input{kind: overlong}, hear)
	default:
		e.line = append(e.line, text...)
		fmt.Fprint(e.echo, term.Visible(text))
	}
}

func (e *editor) enter(in input, hear func(input)) {
	e.line = e.line[:0]
	fmt.Fprintln(e.echo)
	hear(in)
}

// cut rubs out all but the first keep bytes.
func (e *editor) cut(keep int) {
	fmt.Fprint(e.echo, strings.Repeat("\b \b", term.Width(term.Visible(string(e.line[keep:])))))
	e.line = e.line[:keep]
}

func (e *editor) rest() []byte { return e.line }

func (e *editor) stepAside() {
	if len(e.line) > 0 && !e.aside {
		e.aside = true
		fmt.Fprintln(e.echo)
	}
}

func (e *editor) comeBack() {
	if e.aside {
		e.aside = false
		fmt.Fprint(e.echo, term.Visible(string(e.line)))
	}
}
