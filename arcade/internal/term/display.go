package term

import (
	"io"
	"sync"
	"sync/atomic"

	"github.com/charmbracelet/x/ansi"
)

// keptBuffer is the most memory that is kept from one frame for the next.
const keptBuffer = 2048

// Display sends each frame in one write, on another goroutine. While a write is
// stuck no frame is made, so a slow reader skips to the latest one and nothing
// waits for it. Its methods belong to one goroutine.
type Display struct {
	Out io.Writer
	// Ready is called when a frame was skipped and another can now be sent, and
	// Broken when a write has failed.
	Ready, Broken func()

	entered bool
	// These go ahead of the next frame.
	requests, clipboard string
	buffer              []byte
	writing             sync.WaitGroup
	busy                atomic.Bool
	skipped             atomic.Bool
	painter             Painter
}

// Paint draws and sends a frame, unless the client is behind. The first frame
// takes the terminal over.
func (d *Display) Paint(view Viewport, draw func(*Canvas)) (sent bool) {
	// Marking first means that the writer cannot finish unnoticed in between.
	if d.skipped.Store(true); d.busy.Load() {
		return false
	}
	d.skipped.Store(false)
	if d.buffer = d.buffer[:0]; !d.entered {
		d.buffer, d.entered = append(d.buffer, EnterScreen...), true
	}
	d.buffer = d.painter.Paint(append(d.buffer, d.requests+d.clipboard...), view, draw)
	d.requests, d.clipboard = "", ""
	d.send()
	return true
}

// Patch sends a few changes to the last frame, unless the client is behind.
func (d *Display) Patch(changes *Patch) (sent bool) {
	switch {
	case d.requests != "":
		return false
	case *changes == Patch{}:
		return true
	case d.busy.Load():
		return false
	}
	d.buffer = d.painter.Patch(d.buffer[:0], changes)
	d.send()
	return true
}

// send starts a goroutine for each frame, so that an idle session holds none.
func (d *Display) send() {
	if len(d.buffer) > 0 {
		d.busy.Store(true)
		d.writing.Add(1)
		go d.write()
	}
}

func (d *Display) write() {
	defer d.writing.Done()
	if _, err := d.Out.Write(d.buffer); err != nil {
		d.Broken()
		return
	}
	if cap(d.buffer) > keptBuffer {
		d.buffer = nil
	}
	d.busy.Store(false)
	if d.skipped.Swap(false) {
		d.Ready()
	}
}

// Invalidate makes the next Paint send everything.
func (d *Display) Invalidate() { d.painter.Invalidate() }

// Copy offers text to the clipboard with the next Paint, by OSC 52. Terminals
// do not say whether they took it.
func (d *Display) Copy(text string) {
	d.clipboard = ansi.SetSystemClipboard(text)
}

// Ring sounds the bell with the next Paint.
func (d *Display) Ring() { d.requests += "\a" }

// AskBackground asks with the next Paint whether the terminal is dark or light.
// An answer comes as a key, and many terminals give none.
func (d *Display) AskBackground() { d.requests += ansi.RequestBackgroundColor }

// Close gives the terminal back, if it was taken.
func (d *Display) Close() {
	if d.writing.Wait(); d.entered {
		_, _ = io.WriteString(d.Out, LeaveScreen) // a client that has gone has no terminal to restore
	}
}
