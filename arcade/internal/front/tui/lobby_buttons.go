package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/term"
)

// button is something in the lobby that is not a machine.
type button struct {
	// key is 0 if there is no shortcut.
	key          rune
	title, blurb string
	// status, if set, gives a few words to follow the title.
	status func() string
	open   func() tea.Cmd
	// report, if set, reads what the button has to say whenever the lobby is seen. It may wait.
	report func() buttonReport
}

// buttonReport is a button's status, and a line of news for the foot of the lobby. Either may be empty.
type buttonReport struct {
	status, news string
	// once is more news, of a kind that is marked as told when it has been shown.
	once []newsItem
}

// buttons are set in rows, which scroll if there are too many.
type buttons struct {
	all    []button
	cursor int
	scroll term.List
}

// buttonPlace is where a button is in its row.
type buttonPlace struct{ index, x, width int }

func (b *buttons) withKey(key rune) *button {
	if i := slices.IndexFunc(b.all, func(one button) bool { return one.key == key }); i >= 0 && key != 0 {
		return &b.all[i]
	}
	return nil
}

func (b button) statusText() string {
	if b.status == nil {
		return ""
	}
	return b.status()
}

// width includes the cursor's mark, and a gap before the next button.
func (b button) width() int {
	width := term.Width(b.title) + 4
	if status := b.statusText(); status != "" {
		width += 1 + term.Width(status)
	}
	return width
}

// arrange fills as few rows of a width as it can, and two or three of them evenly.
func (b *buttons) arrange(width int) [][]buttonPlace {
	widths := make([]int, len(b.all))
	for i, one := range b.all {
		widths[i] = min(one.width(), width)
	}
	rows := wrapButtons(widths, width)
	for limit := width - 4; (len(rows) == 2 || len(rows) == 3) && limit > 0; limit -= 4 {
		tighter := wrapButtons(widths, limit)
		if len(tighter) > len(rows) {
			break
		}
		rows = tighter
	}
	for _, row := range rows {
		last := row[len(row)-1]
		spare := width - last.x - last.width
		for i := range row {
			before, after := spare*i/len(row), spare*(i+1)/len(row)
			row[i].x, row[i].width = row[i].x+before, row[i].width+after-before
		}
	}
	return rows
}

func wrapButtons(widths []int, limit int) (rows [][]buttonPlace) {
	x := 0
	for i, width := range widths {
		if i == 0 || x+width > limit {
			rows, x = append(rows, nil), 0
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], buttonPlace{i, x, width})
		x += width
	}
	return rows
}

// stack gives each button a row of its own.
func (b *buttons) stack(width int) (rows [][]buttonPlace) {
	for i := range b.all {
		rows = append(rows, []buttonPlace{{i, 0, width}})
	}
	return rows
}

func (b *buttons) step(by int) { b.cursor = term.Cycle(b.cursor, by, len(b.all)) }

func (b *buttons) locate(rows [][]buttonPlace) (row int, place buttonPlace) {
	for row, places := range rows {
		if i := b.cursor - places[0].index; i < len(places) {
			return row, places[i]
		}
	}
	return 0, buttonPlace{}
}

// climb moves the cursor to the button above or below, and reports whether there is one.
func (b *buttons) climb(by int, rows [][]buttonPlace) bool {
	row, from := b.locate(rows)
	if row += by; row < 0 || row >= len(rows) {
		return false
	}
	for _, place := range rows[row] {
		if place.x <= from.x+from.width/2 {
			b.cursor = place.index
		}
	}
	return true
}

// draw fills a canvas with rows, and has the cursor's in sight.
func (b *buttons) draw(c *term.Canvas, rows [][]buttonPlace, hasCursor bool, drawOne func(c *term.Canvas, one button, selected bool)) {
	b.scroll.Cursor, _ = b.locate(rows)
	from, to := b.scroll.Window(len(rows), c.Height)
	for y, row := range rows[from:to] {
		for _, place := range row {
			drawOne(c.Part(place.x, y, place.width, 1), b.all[place.index], hasCursor && place.index == b.cursor)
		}
	}
	term.Arrows(c, c.Width-1, 0, c.Height, from > 0, to < len(rows))
}

// drawButton has its label in the middle.
func drawButton(c *term.Canvas, one button, selected bool) {
	label := one.label(selected)
	face := c.Middle(label.Width()+1, 1)
	if selected {
		face.Fill(0, 0, face.Width, 1, term.Selected, ' ')
	}
	label.Draw(face, 0, 0, face.Width)
}

// drawMenuLine is a button in a list, with its blurb where that fits.
func drawMenuLine(c *term.Canvas, one button, selected bool) {
	const blurbAt, longestBlurb = 24, 36
	_, lesser := term.Row(c, 0, 0, c.Width, selected)
	label := one.label(selected)
	if label.Draw(c, 0, 0, c.Width); label.Width() < blurbAt && c.Width > blurbAt+longestBlurb {
		c.Text(blurbAt, 0, lesser, term.Clip(one.blurb, c.Width-blurbAt-1))
	}
}

func (b button) label(selected bool) term.Line {
	mark, key, status := " ", " ", b.statusText()
	keyStyle, titleStyle, statusStyle := term.Accent, term.Plain, term.Warn
	if selected {
		mark, keyStyle, titleStyle, statusStyle = "►", term.Selected.Heavy(), term.Selected, term.Selected
	}
	if b.key != 0 {
		key = string(b.key)
	}
	label := term.Say(keyStyle, mark+key).And(titleStyle, " "+b.title)
	if status != "" {
		label = label.And(statusStyle, " "+status)
	}
	return label
}
