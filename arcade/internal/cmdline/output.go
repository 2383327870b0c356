package cmdline

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/arcade/arcade/internal/term"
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

// Table is rows of cells, to be aligned by their width on a terminal.
type Table struct {
	rows   [][]string
	widths []int
}

// Add adds a row.
func (t *Table) Add(cells ...string) {
	t.Fit(cells...)
	t.rows = append(t.rows, cells)
}

// Fit widens the columns for a row without keeping it, for output that is streamed.
func (t *Table) Fit(cells ...string) {
	for i, cell := range cells {
		if i == len(t.widths) {
			t.widths = append(t.widths, 0)
		}
		t.widths[i] = max(t.widths[i], term.Width(cell))
	}
}

// Align writes a row in the columns so far.
func (t *Table) Align(cells ...string) string {
	const gap = 2
	var line strings.Builder
	for i, cell := range cells {
		line.WriteString(term.KeepOrder(cell))
		if i < len(t.widths) {
			line.WriteString(strings.Repeat(" ", gap+max(0, t.widths[i]-term.Width(cell))))
		}
	}
	row := strings.TrimRight(line.String(), " ")
	// A row whose first letter is right-to-left would be laid out from the right.
	if strings.ContainsRune(row, term.LeftToRightMark) {
		return string(term.LeftToRightMark) + row
	}
	return row
}

// String is the rows, with no line feed after the last.
func (t Table) String() string {
	lines := make([]string, len(t.rows))
	for i, row := range t.rows {
		lines[i] = t.Align(row...)
	}
	return strings.Join(lines, "\n")
}
