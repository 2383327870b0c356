package twentyfour

import (
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twentyfour"
)

const (
	cardWidth  = 9
	cardHeight = 7
	// pickKeys pick the cards from left to right. No answer starts with one.
	pickKeys = "uiop"
)

// card is one of the four places on the table.
type card struct {
	// face is a card's name, or the value of merged cards; a place left empty has none.
	face                 string
	used, picked, merged bool
}

func dealt(hand twentyfour.Hand, used [4]bool) (cards [4]card) {
	for i, value := range hand {
		cards[i] = card{face: twentyfour.CardName(value), used: used[i]}
	}
	return cards
}

// tableSpan is where the row of cards starts, and its width.
func tableSpan(c *term.Canvas) (x, width int) {
	width = 4*cardWidth + 3*3
	if c.Width < width+2 {
		width = 4*cardWidth + 3
	}
	return (c.Width - width) / 2, width
}

// drawCards takes a row more than the cards, for their marks or keys.
func drawCards(c *term.Canvas, y int, cards [4]card, withKeys bool) {
	left, width := tableSpan(c)
	for i, card := range cards {
		x := left + i*(width-cardWidth)/3
		middle, below := x+cardWidth/2, y+cardHeight
		drawCard(c, x, y, i, card)
		switch {
		case card.picked:
			c.Text(middle-3, below, term.Accent, "▲ picked")
		case card.used:
			c.Text(middle-3, below, term.Good, "✓ used")
		case withKeys && card.face != "":
			c.Text(middle-1, below, term.Dim, "["+pickKeys[i:i+1]+"]")
		}
	}
}

func drawCard(c *term.Canvas, x, y, place int, card card) {
	if card.face == "" {
		c.OpenBox(x, y, cardWidth, cardHeight, term.Dim)
		return
	}
	edge, ink := term.Plain, [...]term.Style{term.Plain, term.Red}[place%2]
	switch {
	case card.picked:
		edge, ink = term.Accent, term.Accent
	case card.used:
		edge, ink = term.Dim, term.Dim
	case card.merged:
		ink = term.Bold
	}
	c.Box(x, y, cardWidth, cardHeight, edge)
	term.Big(c, x+cardWidth/2, y+2, cardWidth-2, ink, card.face)
	if card.merged {
		c.Text(x+1, y+1, ink, term.Clip("="+card.face, cardWidth-2))
		return
	}
	suit := [...]string{"♠", "♥", "♣", "♦"}[place]
	if c.ASCII() {
		suit = ""
	}
	c.Text(x+1, y+1, ink, card.face+suit)
	if worth, pictured := pictureValues[card.face]; pictured {
		c.Text(x+1, y+cardHeight-2, term.Dim, worth)
	}
	c.Right(x+cardWidth-1, y+cardHeight-2, ink, suit+card.face)
}

var pictureValues = map[string]string{"A": "=1", "J": "=11", "Q": "=12", "K": "=13"}
