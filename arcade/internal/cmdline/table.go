package cmdline

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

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
		t.widths[i] = max(t.widths[i], ansi.StringWidth(cell))
	}
}

// Align writes a row in the columns so far.
func (t *Table) Align(cells ...string) string {
	const gap = 2
	var line strings.Builder
	for i, cell := range cells {
		line.WriteString(cell)
		if i < len(t.widths) {
			line.WriteString(strings.Repeat(" ", gap+max(0, t.widths[i]-ansi.StringWidth(cell))))
		}
	}
	return strings.TrimRight(line.String(), " ")
}

// String is the rows, with no line feed after the last.
func (t Table) String() string {
	lines := make([]string, len(t.rows))
	for i, row := range t.rows {
		lines[i] = t.Align(row...)
	}
	return strings.Join(lines, "\n")
}
