package term

import (
	"encoding/base64"
	"io"
	"sync"
	"sync/atomic"
)

// Display sends each frame in one write, on another goroutine. While a write is
// stuck no frame is made, so a slow reader skips to the latest one and nothing
// waits for it. Its methods belong to one goroutine.
type Display struct {
	Out io.Writer
	// Ready is called when a frame was skipped and another can now be sent, and
	// Broken when a write has failed.
	Ready, Broken func()

	entered bool
	// clipboard is sent ahead of the next frame.
	clipboard string
	buffer    []byte
	writing   sync.WaitGroup
	busy      atomic.Bool
	skipped   atomic.Bool
	painter   Painter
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
	d.buffer, d.clipboard = d.painter.Paint(append(d.buffer, d.clipboard...), view, draw), ""
	d.send()
	return true
}

// Patch sends a few changes to the last frame, unless the client is behind.
func (d *Display) Patch(changes *Patch) (sent bool) {
	if d.busy.Load() {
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
	d.clipboard = "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(text)) + "\a"
}

// Close gives the terminal back, if it was taken.
func (d *Display) Close() {
	if d.writing.Wait(); d.entered {
		_, _ = io.WriteString(d.Out, LeaveScreen) // a client that has gone has no terminal to restore
	}
}
