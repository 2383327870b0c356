package cli

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// table is rows of cells, to be aligned by their width on a terminal.
type table struct {
	rows   [][]string
	widths []int
}

func (t *table) add(cells ...string) {
	t.fit(cells...)
	t.rows = append(t.rows, cells)
}

// fit widens the columns for a row without keeping it, for output that is streamed.
func (t *table) fit(cells ...string) {
	for i, cell := range cells {
		if i == len(t.widths) {
			t.widths = append(t.widths, 0)
		}
		t.widths[i] = max(t.widths[i], ansi.StringWidth(cell))
	}
}

func (t *table) align(cells ...string) string {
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

func (s *session) print(t table) {
	for _, row := range t.rows {
		s.say("%s", t.align(row...))
	}
}
