package console

import (
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// defaultTerm is what Windows consoles are; they set no TERM.
const defaultTerm = "xterm-256color"

// acceptEscapes fails on a console from before Windows 10.
func acceptEscapes(out *os.File) (restore func() error, ok bool) {
	// As on a raw Unix terminal, a line feed must not return the carriage.
	const raw = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING | windows.DISABLE_NEWLINE_AUTO_RETURN
	handle := windows.Handle(out.Fd())
	var mode uint32
	if windows.GetConsoleMode(handle, &mode) != nil || windows.SetConsoleMode(handle, mode|raw) != nil {
		return nil, false
	}
	return func() error { return windows.SetConsoleMode(handle, mode) }, true
}

// resizeHints polls, as Windows has no signal for a change of size.
func resizeHints() (hints <-chan time.Time, stop func()) {
	ticker := time.NewTicker(250 * time.Millisecond)
	return ticker.C, ticker.Stop
}
