// Package term is a terminal toolkit: the other end's streams, window and keys,
// a canvas of cells of which only the changed are sent, and a few widgets. Text
// can reach a screen only as cells, so none of it can act as an escape code. It
// knows no arcade, nor how the other end is reached.
package term

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/colorprofile"

	"example.com/arcade/arcade/internal/feed"
)

// MaxLine is the most bytes of an input line or a paste.
const MaxLine = 1024

// Terminal is one session's streams and display.
type Terminal struct {
	In io.Reader
	// Arrival, if set, is when what was last read from In counts as having come.
	Arrival func() time.Time
	// Out and Err pass bytes on untouched; see Text.
	Out, Err io.Writer
	// TTY is set when a terminal in raw mode is attached: nothing echoes, and
	// a line feed does not return the carriage.
	TTY bool
	// Browser is set when the arcade's own script stands in for a terminal. It takes taps; see Canvas.Tap.
	Browser bool
	// Held is the run of the Bookmark that a browser has come back to.
	Held   string
	Env    Env
	Window feed.Value[Size]
}

// CanDraw reports whether the full-screen arcade can be shown.
func (t *Terminal) CanDraw() bool {
	return t.TTY && t.Env.Term != "" && t.Env.Term != "dumb" && t.Env.Term != "unknown"
}

// Text wraps Out or Err for lines that end in "\n".
func (t *Terminal) Text(stream io.Writer) io.Writer {
	if t.TTY {
		return carriageReturner{stream}
	}
	return stream
}

type carriageReturner struct{ to io.Writer }

func (w carriageReturner) Write(text []byte) (int, error) {
	if _, err := w.to.Write(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))); err != nil {
		return 0, err
	}
	return len(text), nil
}

// Size is a window's size in cells.
type Size struct{ Width, Height int }

// Holds reports whether another size fits in this one.
func (s Size) Holds(other Size) bool { return s.Width >= other.Width && s.Height >= other.Height }

// NewSize makes sense of what a client says: 0 means the usual 80×24, and no
// window counts as more than 512×256.
func NewSize(width, height int) Size {
	if width <= 0 {
		width = 80
	}
	if height <= 0 {
		height = 24
	}
	return Size{Width: min(width, 512), Height: min(height, 256)}
}

// Env is the part of the client's environment that says what it can show.
type Env struct {
	Term      string
	noColor   bool
	colorTerm string
	// locale holds LC_ALL, LC_CTYPE and LANG, in their order of authority.
	locale [3]string
}

// Set takes in one variable, if it is one that matters.
func (e *Env) Set(name, value string) {
	const maxValue = 64
	value = strings.ToLower(strings.Clone(value[:min(len(value), maxValue)]))
	switch name {
	case "TERM":
		e.Term = value
	case "NO_COLOR":
		e.noColor = value != ""
	case "COLORTERM":
		e.colorTerm = value
	case "LC_ALL":
		e.locale[0] = value
	case "LC_CTYPE":
		e.locale[1] = value
	case "LANG":
		e.locale[2] = value
	}
}

// Color reports whether the client wants colour and can show the basic 16.
func (e Env) Color() bool {
	switch {
	case e.noColor:
		return false
	case e.colorTerm != "":
		return true
	}
	return !e.Hardware() && !strings.HasSuffix(e.Term, "-m") && !strings.HasSuffix(e.Term, "-mono")
}

// Rich reports whether it can show 256.
func (e Env) Rich() bool {
	return e.Color() && colorprofile.Env([]string{"TERM=" + e.Term, "COLORTERM=" + e.colorTerm}) >= colorprofile.ANSI256
}

// Hardware reports a DEC terminal or its like: ASCII, no colour, one screen.
func (e Env) Hardware() bool {
	return len(e.Term) > 2 && strings.HasPrefix(e.Term, "vt") && e.Term[2] >= '0' && e.Term[2] <= '9'
}

// Unicode reports whether UTF-8 is safe to send. Most clients send no locale,
// or "C", and show UTF-8 all the same; only another named encoding says no.
func (e Env) Unicode() bool {
	if e.Hardware() {
		return false
	}
	for _, locale := range e.locale {
		if locale != "" {
			_, encoding, named := strings.Cut(locale, ".")
			return !named || strings.HasPrefix(encoding, "utf")
		}
	}
	return true
}

// Variables are those that Set would need to make another Env like this one.
func (e Env) Variables() map[string]string {
	variables := map[string]string{"TERM": e.Term, "COLORTERM": e.colorTerm, "LC_ALL": e.locale[0], "LC_CTYPE": e.locale[1], "LANG": e.locale[2]}
	if e.noColor {
		variables["NO_COLOR"] = "1"
	}
	return variables
}
