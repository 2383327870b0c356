package cmdline

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
)

// Output is a command's two streams. It keeps its first write error for Flush,
// so that no print has to check.
type Output struct {
	Stdout, Stderr io.Writer
	// buffer is made on first use, which a full-screen session never comes to.
	buffer *bufio.Writer
}

func (o *Output) Write(text []byte) (int, error) {
	if o.buffer == nil {
		o.buffer = bufio.NewWriter(o.Stdout)
	}
	return o.buffer.Write(text)
}

// Err is the first write error so far. A long listing stops at it.
func (o *Output) Err() error {
	_, err := o.Write(nil)
	return err
}

// Flush sends what has been written.
func (o *Output) Flush() error {
	if o.buffer == nil {
		return nil
	}
	return o.buffer.Flush()
}

// Say writes a line.
func (o *Output) Say(format string, args ...any) { fmt.Fprintf(o, format+"\n", args...) }

// Warn writes a line to Stderr, after all the output so far.
func (o *Output) Warn(format string, args ...any) {
	_ = o.Flush() // the last Flush reports it
	fmt.Fprintf(o.Stderr, format+"\n", args...)
}

// WriteJSON writes a value on one line.
func WriteJSON[T any](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
