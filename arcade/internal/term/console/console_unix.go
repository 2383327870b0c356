//go:build unix

package console

import (
	"os"
	"os/signal"
	"syscall"
)

// defaultTerm is empty: a terminal that does not say what it is gets lines.
const defaultTerm = ""

func acceptEscapes(*os.File) (restore func() error, ok bool) {
	return func() error { return nil }, true
}

func resizeHints() (hints <-chan os.Signal, stop func()) {
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	return resized, func() { signal.Stop(resized) }
}
