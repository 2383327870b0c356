// Package console makes a term.Terminal of this process's own streams, as
// the SSH server does of a client's. It knows nothing of what is shown there.
package console

import (
	"errors"
	"fmt"
	"os"
	"strings"

	xterm "golang.org/x/term"

	"example.com/arcade/arcade/internal/term"
)

// Open takes the console over until restore is called. Unless both input and
// output are terminals it changes nothing, and games are played in line mode.
func Open() (t *term.Terminal, restore func() error, err error) {
	t = &term.Terminal{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	t.Env.Set("TERM", defaultTerm)
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		t.Env.Set(name, value)
	}
	t.Window.Set(term.NewSize(0, 0))
	in, out := int(os.Stdin.Fd()), int(os.Stdout.Fd())
	if !xterm.IsTerminal(in) || !xterm.IsTerminal(out) {
		return t, func() error { return nil }, nil
	}
	restoreOutput, ok := acceptEscapes(os.Stdout)
	if !ok {
		return t, func() error { return nil }, nil
	}
	cooked, err := xterm.MakeRaw(in)
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("cannot take over the terminal: %w", err), restoreOutput())
	}
	t.TTY = true
	stop := followWindow(t, out)
	return t, func() error {
		stop()
		return errors.Join(xterm.Restore(in, cooked), restoreOutput())
	}, nil
}

func followWindow(t *term.Terminal, fd int) (stop func()) {
	measure := func() {
		width, height, err := xterm.GetSize(fd)
		if size := term.NewSize(width, height); err == nil && size != t.Window.Get() {
			t.Window.Set(size)
		}
	}
	// Listening comes before measuring, so that no change falls between them.
	hints, stopHints := resizeHints()
	measure()
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-hints:
				measure()
			case <-done:
				return
			}
		}
	}()
	return func() {
		stopHints()
		close(done)
	}
}
