package twentyfour

import (
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twentyfour"
)

const posterAnswer = "(7-3)×(8-2)"

var posterHand = twentyfour.Hand{7, 3, 8, 2}

// poster is a hand on the felt, with as much of its answer as there is room for.
func poster(c *term.Canvas) {
	if painted(c) {
		c.Paper(0, 0, c.Width, c.Height, term.Felt)
	}
	width := min(10, max(3, (c.Width-5)/4))
	height := max(3, width-1)
	if width >= 6 {
		height = max(7, height) // room for large type
	}
	height = min(height, c.Height-2)
	// The outer cards lie lower, as in a fan.
	droop, total := 0, 0
	if c.Height >= height+5 {
		droop = 1
	}
	if c.Height >= height+droop+8 && c.Width >= 24 && !c.ASCII() {
		total = 6
	}
	space := min(1, (c.Height-height-droop-total-1)/3)
	left, y := (c.Width-4*width-3)/2, (c.Height-height-droop-max(1, total)-space+1)/2
	for i, card := range dealt(posterHand, [4]bool{}) {
		card.draw(c.Part(left+i*(width+1), y+droop*[...]int{1, 0, 0, 1}[i], width, height), i)
	}
	y += height + droop + space
	switch {
	case total > 0:
		c.Center(y, term.Bold, posterAnswer)
		sum := boldFont.set("=24", 1)
		sum.draw(c, (c.Width-sum.width())/2, 2*y+3, term.Bold)
	case c.Width >= 20:
		c.Center(y, term.Bold, posterAnswer+" = 24")
	default:
		c.Center(y, term.Bold, posterAnswer+"=24")
	}
}
