package guess

import (
	"strconv"

	"example.com/arcade/arcade/internal/term"
)

// note is what the player believes of a digit.
type note uint8

const (
	unsure note = iota
	ruledOut
	ruledIn
	noteCount
)

var (
	noteMarks  = [noteCount]string{unsure: " ", ruledOut: "✗", ruledIn: "✓"}
	noteColors = [noteCount]term.Style{unsure: triedColor, ruledOut: term.Raised, ruledIn: term.Pink}
)

// notes has one for each digit.
type notes [10]note

// drawKey is one digit of the pad, with its mark. A bare one has no colour until it is marked.
func (n *notes) drawKey(c *term.Canvas, key term.Tile, digit int, bare bool) {
	color, text := noteColors[n[digit]], strconv.Itoa(digit)
	if n[digit] != unsure {
		text += noteMarks[n[digit]]
	}
	if n[digit] == unsure && bare {
		key.Write(c, term.Bold, text)
		return
	}
	key.Fill(c, color)
	key.Write(c, inkOn(color), text)
}

const notesRowWidth = 38

// drawRow is the pad in a single row.
func (n *notes) drawRow(c *term.Canvas, y int, noting bool) {
	x := (c.Width - notesRowWidth) / 2
	drawNotesTitle(c, x, y, noting)
	for digit := range n {
		n.drawKey(c, term.Tile{X: x + 8 + 3*digit, Y: 2 * y, Width: 3, Height: 2}, digit, true)
	}
}

// padRows is the height of drawPad, with its title.
func padRows(large bool) int {
	if large {
		return 7
	}
	return 4
}

// drawPad is the pad in two rows of keys, as wide as the canvas.
func (n *notes) drawPad(c *term.Canvas, y int, noting, large bool) {
	drawNotesTitle(c, 0, y, noting)
	pitch := (c.Width + 1) / 5
	for digit := range n {
		key := term.Tile{X: digit % 5 * pitch, Y: 2 * (y + 1 + digit/5*2), Width: pitch - 1, Height: 2}
		if large {
			key.Y, key.Height = 2*(y+2+digit/5*3)-1, 4
		}
		n.drawKey(c, key, digit, !c.Rich())
	}
}

func drawNotesTitle(c *term.Canvas, x, y int, noting bool) {
	if noting {
		c.Text(x, y, term.Selected, "►Notes ")
	} else {
		c.Text(x, y, term.Dim, "Notes")
	}
}
