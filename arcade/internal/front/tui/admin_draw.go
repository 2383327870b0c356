package tui

import (
	"slices"

	"example.com/arcade/arcade/internal/term"
)

const adminColumnGap = 2

type adminColumn struct {
	head string
	// A figure is set to the right, and never cut.
	figure bool
	// An extra is left out on a phone, so a row's about must have it too.
	extra bool
}

func (p *adminPage) Draw(c *term.Canvas) {
	body, hints := term.Body(c).Middle(min(c.Width, 90), c.Height), []string{"↑↓ choose"}
	if p.subject == "" {
		term.Header(c, "Admin", p.player.Name)
		var titles []string
		for _, tab := range adminTabs() {
			titles = append(titles, tab.title)
		}
		term.Tabs(body, 1, 1, body.Width-2, p.tab, titles...)
		body, hints = below(body, 2), []string{"←→ tab"}
	} else {
		term.Header(c, "Admin · "+p.subject, "")
	}
	switch body = below(body, 1); {
	case len(p.rows) > 0:
		p.drawRows(p.drawAbout(body), term.Narrow(c))
	case p.rows != nil:
		drawNote(body, p.shown().empty)
	}
	for _, action := range p.chosen().actions {
		key := "Enter"
		if action.key != 0 {
			key = string(action.key)
		}
		hints = append(hints, key+" "+action.hint)
	}
	if hints = append(hints, "? help", "q back"); p.asking != nil {
		hints = drawYesNo(c, term.Clip(p.asking.question, c.Width-6), term.Clip(p.asking.cost, c.Width-4), "y yes", "n no")
	}
	term.Keys(c, hints...)
}

// drawAbout describes the chosen row at the bottom, and returns the room above that.
func (p *adminPage) drawAbout(c *term.Canvas) *term.Canvas {
	const most = 3
	about := p.chosen().about
	if about == "" {
		return c
	}
	lines, top := term.Paragraph(term.Plain, about, c.Width-4), c.Height-most-2
	c.Fill(2, top, c.Width-4, 1, term.Dim, '─')
	term.DrawLines(c, 2, top+1, c.Width-4, lines[:min(len(lines), most)])
	return c.Part(0, 0, c.Width, top)
}

func (p *adminPage) drawRows(c *term.Canvas, narrow bool) {
	columns := p.shown().columns
	widths := adminWidths(columns, p.rows, c.Width-4, narrow)
	drawCells := func(c *term.Canvas, y int, cells []string, name, text, figure term.Style) {
		x := 2
		for i, cell := range cells {
			switch {
			case widths[i] == 0:
				continue
			case columns[i].figure:
				c.Right(x+widths[i], y, figure, cell)
			case i == 0:
				c.Text(x, y, name, term.Clip(cell, widths[i]))
			default:
				c.Text(x, y, text, term.Clip(cell, widths[i]))
			}
			x += widths[i] + adminColumnGap
		}
	}
	var heads []string
	for _, column := range columns {
		heads = append(heads, column.head)
	}
	if slices.Max(heads) != "" {
		drawCells(c, 0, heads, term.Accent, term.Accent, term.Accent)
		c = below(c, 1)
	}
	from, to := p.list.Window(len(p.rows), c.Height)
	for y, row := range p.rows[from:to] {
		// Rows that are only to be read need a cursor only to scroll.
		chosen := from+y == p.list.Cursor && (len(row.actions) > 0 || len(p.rows) > c.Height)
		ink, lesser := term.Row(c, 0, y, c.Width-1, chosen)
		drawCells(c, y, row.cells, ink.Heavy(), lesser, ink)
	}
	term.Arrows(c, c.Width-1, 0, c.Height, from > 0, to < len(p.rows))
}

// adminWidths fits columns to some room, by cutting the widest text or widening the last. One that is left out gets 0.
func adminWidths(columns []adminColumn, rows []adminRow, room int, narrow bool) []int {
	widths, spare := make([]int, len(columns)), room+adminColumnGap
	var texts []int
	for i, column := range columns {
		if column.extra && narrow {
			continue
		}
		widths[i] = max(1, term.Width(column.head))
		for _, row := range rows {
			widths[i] = max(widths[i], term.Width(row.cells[i]))
		}
		if spare -= widths[i] + adminColumnGap; !column.figure {
			texts = append(texts, i)
		}
	}
	for ; spare < 0; spare++ {
		widest := slices.MaxFunc(texts, func(a, b int) int { return widths[a] - widths[b] })
		widths[widest] = max(1, widths[widest]-1)
	}
	if len(texts) == 1 {
		spare = min(spare, 2*adminColumnGap) // figures stay near the names that they belong to
	}
	widths[texts[len(texts)-1]] += spare
	return widths
}
