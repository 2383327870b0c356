package arcadetest

import (
	"bytes"
	"cmp"
	"io"
	"strings"
	"sync"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"
)

// Keys, as a terminal sends them.
const (
	Up        = "\x1b[A"
	Down      = "\x1b[B"
	Right     = "\x1b[C"
	Left      = "\x1b[D"
	Enter     = "\r"
	Escape    = "\x1b"
	Backspace = "\x7f"
	CtrlC     = "\x03"
	CtrlL     = "\x0c"
)

// Terminal is what a client says of itself. The zero value is an 80×24 xterm-256color.
type Terminal struct {
	Term          string
	Width, Height int
	Env           map[string]string
}

// Screen is a session on a terminal emulator, which answers no query.
type Screen struct {
	Session *ssh.Session
	Stderr  Output

	t       testing.TB
	stdin   io.Writer
	running *running
	changed chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      bytes.Buffer
	writes   int
}

// Screen starts a command on the usual terminal; "" opens the lobby.
func (c *Client) Screen(command string) *Screen {
	c.t.Helper()
	return c.ScreenOn(Terminal{}, command)
}

// ScreenOn is Screen on a terminal of the test's choice.
func (c *Client) ScreenOn(terminal Terminal, command string) *Screen {
	c.t.Helper()
	session, err := c.NewSession()
	check(c.t, err)
	width, height := cmp.Or(terminal.Width, 80), cmp.Or(terminal.Height, 24)
	s := &Screen{Session: session, t: c.t, changed: make(chan struct{}, 1), emulator: vt.NewEmulator(width, height)}
	// The emulator blocks until its answers are read.
	go func() { _, _ = io.Copy(io.Discard, s.emulator) }()
	c.t.Cleanup(func() { _ = s.emulator.InputPipe().(io.Closer).Close() })

	for name, value := range terminal.Env {
		check(c.t, session.Setenv(name, value))
	}
	check(c.t, session.RequestPty(cmp.Or(terminal.Term, "xterm-256color"), height, width, nil))
	s.stdin, err = session.StdinPipe()
	check(c.t, err)
	session.Stdout, session.Stderr = announcer{(*display)(s), s.changed}, &s.Stderr
	s.running = c.begin(session, command)
	return s
}

// display is the side of a Screen that the server writes to.
type display Screen

func (d *display) Write(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.raw.Write(p)
	d.writes++
	return d.emulator.Write(p)
}

// Press sends keys, in one packet.
func (s *Screen) Press(keys string) {
	s.t.Helper()
	if _, err := io.WriteString(s.stdin, keys); err != nil {
		s.t.Fatalf("pressing %.40q: %v; the screen shows:\n%s", keys, err, s.Text())
	}
}

// Resize changes the window and tells the server.
func (s *Screen) Resize(width, height int) {
	s.t.Helper()
	s.Look(func(e *vt.Emulator) { e.Resize(width, height) })
	check(s.t, s.Session.WindowChange(height, width))
}

// Look lends the emulator, which stands still meanwhile.
func (s *Screen) Look(at func(*vt.Emulator)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at(s.emulator)
}

// Text is the screen's rows, without styles or trailing spaces.
func (s *Screen) Text() (text string) {
	s.Look(func(e *vt.Emulator) { text = e.String() })
	rows := strings.Split(text, "\n")
	for i, row := range rows {
		rows[i] = strings.TrimRight(row, " \r")
	}
	return strings.Join(rows, "\n")
}

// Cell is what one place holds; the top left is 0, 0.
func (s *Screen) Cell(x, y int) (cell uv.Cell) {
	s.Look(func(e *vt.Emulator) {
		if found := e.CellAt(x, y); found != nil {
			cell = *found
		}
	})
	return cell
}

// Raw is every byte received.
func (s *Screen) Raw() (raw string) {
	s.Look(func(*vt.Emulator) { raw = s.raw.String() })
	return raw
}

// Writes counts the pieces received. Two writes close together may come as one.
func (s *Screen) Writes() (writes int) {
	s.Look(func(*vt.Emulator) { writes = s.writes })
	return writes
}

// AltScreen reports whether the alternate screen is showing.
func (s *Screen) AltScreen() (on bool) {
	s.Look(func(e *vt.Emulator) { on = e.IsAltScreen() })
	return on
}

// CursorHidden reports whether the cursor is hidden.
func (s *Screen) CursorHidden() (hidden bool) {
	s.Look(func(e *vt.Emulator) { hidden = e.CursorHidden() })
	return hidden
}

// WaitFor waits until the screen shows some text, and returns the screen.
// A large frame comes in several packets, so the rest of it may be still to come.
func (s *Screen) WaitFor(text string) string {
	s.t.Helper()
	return s.WaitUntil("“"+text+"”", func(screen string) bool { return strings.Contains(screen, text) })
}

// WaitUntil waits until a condition holds of the screen's Text, and returns that text.
func (s *Screen) WaitUntil(what string, holds func(screen string) bool) (screen string) {
	s.t.Helper()
	err := s.running.until(s.changed, func() bool {
		screen = s.Text()
		return holds(screen)
	})
	if err != nil {
		s.t.Fatalf("waiting for %s: %v; the screen shows:\n%s\n%s", what, err, screen, &s.Stderr)
	}
	return screen
}

// Wait returns the exit status, or -1 if the session ended without one.
func (s *Screen) Wait() int {
	s.t.Helper()
	return s.running.wait(s.t, s.Text)
}
