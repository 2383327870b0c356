package twentyfour

import (
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twentyfour"
)

// pickKeys pick the cards from left to right. No answer starts with one.
const pickKeys = "uiop"

var (
	suits         = [...]string{"♠", "♥", "♣", "♦"}
	pictureValues = map[string]string{"A": "1", "J": "11", "Q": "12", "K": "13"}
)

// card is one of the four places on the table.
type card struct {
	// face is a card's name, or the value of merged cards; a place left empty has none.
	face string
	// formula is how merged cards make their value.
	formula                string
	used, picked, faceDown bool
	// keys is what a tap on it types, if anything.
	keys string
}

var faceDown = [4]card{{faceDown: true}, {faceDown: true}, {faceDown: true}, {faceDown: true}}

func dealt(hand twentyfour.Hand, used [4]bool) (cards [4]card) {
	for i, value := range hand {
		cards[i] = card{face: twentyfour.CardName(value), used: used[i]}
	}
	return cards
}

// draw fills a canvas, from 3×3 up, with the card. Its place decides its suit.
func (k card) draw(c *term.Canvas, place int) {
	switch {
	case k.faceDown:
		drawBack(c)
		return
	case k.face == "":
		c.OpenBox(0, 0, c.Width, c.Height, term.Dim)
		return
	}
	ink, suit := k.drawBlank(c, place), suits[place]
	if c.ASCII() {
		suit = ""
	}
	if c.Width < 6 || c.Height < 6 {
		if c.Width%2 == 0 {
			c.Center((c.Height-1)/2, ink.Heavy(), k.face+suit)
			return
		}
		c.Center((c.Height-1)/2, ink.Heavy(), k.face)
		if painted(c) || c.Height > 3 {
			c.Center((c.Height+1)/2, ink, suit)
		}
		return
	}
	if k.formula != "" {
		k.drawFace(c, ink, "")
		c.Center(c.Height-1-c.Height/9, ink, term.Clip(k.formula, c.Width-2))
		return
	}
	k.drawFace(c, ink, suit)
	left, top := min(3, 1+c.Width/12), c.Height/14
	right, bottom := c.Width-left, c.Height-1-top
	c.Text(left, top, ink.Heavy(), k.face+suit)
	c.Right(right, bottom, ink.Heavy(), suit+k.face)
	switch worth, pictured := pictureValues[k.face]; {
	case !pictured || c.Width < 8:
	case c.Width >= 36 && !c.ASCII():
		term.Big(c, c.Text(left, bottom-1, ink, "= ")+term.BigWidth(worth)/2, bottom-2, c.Width, ink, worth)
	default:
		c.Text(left, bottom, ink, "="+worth)
	}
}

// drawBlank draws the card with nothing on it, and returns the ink to print it in.
func (k card) drawBlank(c *term.Canvas, place int) (ink term.Style) {
	paper, edge := term.Card, term.Plain
	switch {
	case k.picked:
		paper, edge = term.Gold, term.Accent
	case k.used:
		paper, edge = term.Dim, term.Dim
	}
	red := place%2 == 1 && k.formula == ""
	if !painted(c) {
		if c.Box(0, 0, c.Width, c.Height, edge); red && edge == term.Plain {
			return term.Red
		}
		return edge
	}
	roundedPaper(c, paper)
	switch {
	case k.used:
		return term.Bold
	case red:
		return term.CardRed
	}
	return term.CardBlack
}

// roundedPaper covers a canvas but for its corners, if it is large enough to spare them.
func roundedPaper(c *term.Canvas, paper term.Style) {
	if c.Width < 12 {
		c.Paper(0, 0, c.Width, c.Height, paper)
		return
	}
	c.Paper(1, 0, c.Width-2, c.Height, paper)
	c.Dots(0, 1, 1, 2*c.Height-2, paper)
	c.Dots(c.Width-1, 1, 1, 2*c.Height-2, paper)
}

// drawFace draws the card's name in large type, over its suit if there is room.
func (k card) drawFace(c *term.Canvas, ink term.Style, suit string) {
	// The scale is that at which a 10 fits, so that four large cards match.
	scale := min((c.Width-2)/boldFont.set("10", 1).width(), (c.Height-1)/7)
	if c.Width >= 9 {
		scale = max(scale, 1)
	}
	name, pip := largest(k.face, scale, c.Width-2), smallSuitFont.set(suit, 1)
	if scale > 1 {
		pip = suitFont.set(suit, scale-1)
	}
	room, height, gap := 2*c.Height-4, name.height(c), scale+1
	// In ASCII, long values are easier to read small.
	if name.rows == nil || height > room || c.ASCII() && len(k.face) > 2 {
		c.Center(c.Height/2, ink.Heavy(), term.Clip(k.face, c.Width-2))
		return
	}
	if both := height + gap + pip.height(c); pip.rows != nil && both < room {
		height = both
		pip.draw(c, (c.Width-pip.width())/2, c.Height+height/2-pip.height(c), ink)
	}
	name.draw(c, (c.Width-name.width())/2, c.Height-(height+1)/2, ink)
}

func drawBack(c *term.Canvas) {
	if !painted(c) {
		c.Box(0, 0, c.Width, c.Height, term.Plain)
		c.Fill(1, 1, c.Width-2, c.Height-2, term.Dim, '░')
		return
	}
	roundedPaper(c, term.Card)
	size := 1 + c.Height/14
	for y := size; y < 2*c.Height-size; y++ {
		for x := size; x < c.Width-size; x++ {
			c.Dot(x, y, [...]term.Style{term.CardRed, term.Red}[(x/size+y/size)%2])
		}
	}
}

// cardSize is the largest card of which four fit side by side in a width and a height.
func cardSize(width, height int) term.Size {
	const widest, tallest = 37, 26
	across := min(widest, max(8, (width-3*cardGap(width))/4-width/40))
	down := min(height, tallest, max(7, across*5/6))
	return term.Size{Width: min(across, (down*7/5+down/14*2)|1), Height: down}
}

func cardGap(width int) int { return 2 + width/70 }

// drawCards centres a row of cards. It takes a row more than they do, for their marks or keys.
func drawCards(c *term.Canvas, y int, size term.Size, cards [4]card, withKeys bool) {
	gap := cardGap(c.Width)
	left := (c.Width - 4*size.Width - 3*gap) / 2
	for i, card := range cards {
		x := left + i*(size.Width+gap)
		card.draw(c.Part(x, y, size.Width, size.Height), i)
		if card.keys != "" {
			c.Tap(x, y, size.Width, size.Height+1, card.keys)
		}
		middle, below := x+size.Width/2, y+size.Height+size.Height/14
		switch {
		case card.picked:
			c.Around(middle, below, term.Bold, "▲ picked")
		case card.used:
			c.Around(middle, below, term.Bold, "✓ used")
		case withKeys && card.face != "":
			c.Around(middle, below, term.Plain, "["+pickKeys[i:i+1]+"]")
		}
	}
}
