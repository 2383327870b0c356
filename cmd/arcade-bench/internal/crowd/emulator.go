package crowd

import (
	"io"

	"github.com/charmbracelet/x/vt"
)

// NewEmulator makes a client's terminal. Call release when done with it.
func NewEmulator() (screen *vt.Emulator, release func()) {
	screen = vt.NewEmulator(Columns, Rows)
	// The emulator blocks until its answers to queries are read.
	go io.Copy(io.Discard, screen) //nolint:errcheck // It ends when the pipe closes.
	return screen, func() { _ = screen.InputPipe().(io.Closer).Close() }
}
