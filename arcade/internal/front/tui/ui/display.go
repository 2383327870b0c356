package ui

import (
	"encoding/base64"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/terminal"
)

// resizeGap bounds what a storm of resizes costs in whole repaints.
const resizeGap = 50 * time.Millisecond

// display sends each frame in one write, off the event loop. While a
// write is stuck no frame is made, so a slow reader skips to the latest one
// and the game goes on without it.
type display struct {
	session *Session
	out     io.Writer
	draw    func(*canvas.Canvas)
	native  canvas.Theme
	// pending is sent ahead of the next frame.
	pending string
	buffer  []byte
	writing sync.WaitGroup
	busy    atomic.Bool
	skipped atomic.Bool
	// current is set unless the last frame was skipped.
	current bool
	window  terminal.Size
	resized time.Time
	painter canvas.Painter
}

func (d *display) open(s *Session) {
	d.session, d.out, d.draw, d.pending = s, s.term.Out, s.draw, canvas.Enter
	d.native = canvas.Theme{Palette: canvas.Standard}
	if !s.term.Env.Color() {
		d.native.Palette = canvas.Mono
	}
	if !s.term.Env.Unicode() {
		d.native.Charset = canvas.ASCIIOnly
	}
}

// write runs on a new goroutine for each frame: its stack is then one that is
// in the processor's cache, and an idle session holds none.
func (d *display) write() {
	defer d.writing.Done()
	growStack(0)
	if _, err := d.out.Write(d.buffer); err != nil {
		d.session.Visit.End(nil)
		return
	}
	d.busy.Store(false)
	if d.skipped.Swap(false) {
		d.session.Wake()
	}
}

// growStack makes room for an SSH write while the stack is still cheap to move.
//
//go:noinline
func growStack(i int) byte {
	var room [2 << 10]byte
	return room[i]
}

func (d *display) close() {
	d.writing.Wait()
	_, _ = io.WriteString(d.out, canvas.Leave) // a client that has gone has no terminal to restore
}

func (d *display) paint() {
	s := d.session
	d.current = false
	// Marking first means that the writer cannot finish unnoticed in between.
	if d.skipped.Store(true); d.busy.Load() {
		return
	}
	d.skipped.Store(false)
	if s.window != d.window {
		if ready := d.resized.Add(resizeGap); s.Now.Before(ready) {
			s.WakeAt(ready)
			return
		}
		d.window, d.resized = s.window, s.Now
	}
	view := canvas.Viewport{Width: d.window.Width, Height: d.window.Height, Theme: d.theme()}
	d.buffer, d.pending = d.painter.Paint(append(d.buffer[:0], d.pending...), view, d.draw), ""
	d.current = true
	d.send()
}

// Patch says that a tick has changed nothing but a few cells, or a key nothing
// at all, so that the screen need not be updated or drawn.
func (s *Session) Patch(changes ...canvas.Change) {
	d := &s.display
	uncovered := s.help == nil && s.flash.text == "" && s.notice.Text == ""
	if s.patched = uncovered && !d.busy.Load() && d.current && d.window == s.window; s.patched {
		d.buffer = d.painter.Patch(d.buffer[:0], changes)
		d.send()
	}
}

func (d *display) send() {
	if len(d.buffer) > 0 {
		d.busy.Store(true)
		d.writing.Add(1)
		go d.write()
	}
}

// theme applies the player's choice, as far as the terminal can show it.
func (d *display) theme() canvas.Theme {
	theme := d.native
	switch d.session.Player.Settings.Theme {
	case domain.ContrastTheme:
		theme.Palette = canvas.Contrast
	case domain.ColorBlindTheme:
		if theme.Palette != canvas.Mono {
			theme.Palette = canvas.ColorBlind
		}
	case domain.ASCIITheme:
		theme.Charset = max(theme.Charset, canvas.ASCIIDrawing)
	}
	return theme
}

// Copy offers text to the client's clipboard, with OSC 52. Terminals do not
// say whether they took it.
func (s *Session) Copy(text string) {
	if s.term.Env.Hardware() || s.term.Env.Term == "linux" {
		s.Flash(canvas.Warn, "This terminal has no clipboard.")
		return
	}
	if s.display.pending == "" {
		s.display.pending = "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(text)) + "\a"
	}
	s.Flash(canvas.Good, "Copied, if your terminal allows it.")
}
