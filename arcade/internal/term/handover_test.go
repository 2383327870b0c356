package term_test

import (
	"io"
	"testing"
	"testing/synctest"

	"example.com/arcade/arcade/internal/term"
)

func TestAHandoverLosesNoKeyToAReaderThatStillWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		input, stolen := term.NewHandover(in), make(chan []byte)
		old := input.Next()
		go func() {
			keys, _ := io.ReadAll(old)
			stolen <- keys
		}()
		_, _ = io.WriteString(keyboard, "ab")
		synctest.Wait()
		next := input.Next()
		_, _ = io.WriteString(keyboard, "cd")
		_ = keyboard.Close()
		if rest, _ := io.ReadAll(next); string(<-stolen) != "ab" || string(rest) != "cd" {
			t.Errorf("the new reader got %q", rest)
		}
	})
}
