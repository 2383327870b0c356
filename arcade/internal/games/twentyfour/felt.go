package twentyfour

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/term"
)

// table is the picture that games, the guide and the drill have in common.
type table struct {
	standing standing
	cards    [4]card
	pickKeys bool
	// plaque is set into the rim, which is wooden unless it has a colour.
	plaque string
	rim    term.Style
	// The clock has a limit. With none, the caption takes its row.
	left, limit time.Duration
	caption     term.Line
	// entry is set while the viewer can answer. Otherwise typed is somebody's answer.
	entry        *entry
	typed, value string
	// slogan is for an empty answer box in a roomy window.
	slogan term.Span
	// The headline goes above the news.
	headline term.Line
	news     term.Span
}

// take shows an answer in the making, and any complaint about it.
func (t *table) take(e *entry) {
	t.entry, t.typed, t.pickKeys = e, e.text(), e.field.Empty()
	if t.cards, t.value = e.cards(); e.complaint != "" {
		t.headline, t.news = nil, term.Span{Style: term.Bad, Text: e.advice()}
	}
}

// draw fills the window between the header and the keys.
func (t table) draw(window *term.Canvas) {
	c, roomy := term.Body(window), term.Roomy(window)
	standing, border, clock, answer, news := 1, 2, 1, 3, 3
	switch {
	case roomy:
		standing, border, clock, answer, news = 1+term.BigHeight, 5, term.BigHeight, 7, 2
	case c.Width >= 70 && c.Height > 18:
		border, news = 3, 2
	}
	spare := c.Height - standing - border - clock - answer - news
	size := cardSize(c.Width, spare-spare/12)
	spare -= size.Height
	if roomy && spare > 0 {
		clock, spare = clock+1, spare-1
	}
	// Spare rows go to the felt first, and then between the parts.
	padding := min(spare, 2)
	gap := min(1, (spare-padding)/3)
	y := (spare - padding - 3*gap) / 2
	width := min(c.Width, 4*size.Width+3*cardGap(c.Width)+size.Width)
	next := func(margin, height, after int) *term.Canvas {
		y += height + after
		return c.Part((c.Width-width)/2+margin, y-height-after, width-2*margin, height)
	}
	margin := max(1, size.Width/4-1)
	t.standing.draw(next(margin, standing, gap))
	t.drawFelt(next(0, size.Height+border+padding, gap), size)
	t.drawClock(next(margin, clock, 0))
	t.drawAnswer(next(margin, answer, gap))
	t.drawNews(c.Part(1, y, c.Width-2, c.Height-y))
}

func (t table) drawFelt(c *term.Canvas, size term.Size) {
	layFelt(c, c.Height >= size.Height+3, t.rim)
	// A tap picks a card, or adds it to an answer that is being typed.
	for i := range t.cards {
		switch card := &t.cards[i]; {
		case t.entry == nil || card.face == "":
		case t.pickKeys || t.entry.merging():
			card.keys = pickKeys[i : i+1]
		default:
			card.keys = card.face
		}
	}
	drawCards(c, (c.Height-size.Height-size.Height/14)/2, size, t.cards, t.pickKeys)
	if text := term.Clip(t.plaque, c.Width-4); text != "" {
		c.Center(0, cmp.Or(t.rim, term.Bronze).Filled(), " "+text+" ")
	}
}

// layFelt covers a canvas with felt, inside a rim if there is room for one.
func layFelt(c *term.Canvas, rimmed bool, rim term.Style) {
	switch {
	case !painted(c) && rimmed && c.Width >= 60:
		c.Box(0, 0, c.Width, c.Height, cmp.Or(rim, term.Green))
	case !painted(c):
	case !rimmed || c.Width < 44:
		c.Paper(0, 0, c.Width, c.Height, term.Felt)
	default:
		thickness := 1 + c.Height/22
		roundedDots(c, 0, 3*thickness, cmp.Or(rim, term.Bronze))
		roundedDots(c, thickness, 2*thickness, term.Felt)
	}
}

// roundedDots colours all but a margin of a canvas, with its corners cut by some dots.
func roundedDots(c *term.Canvas, margin, corner int, color term.Style) {
	c.Paper(margin, (margin+corner+1)/2, c.Width-2*margin, c.Height-(margin+corner+1)/2*2, color)
	for row := range corner + 1 {
		inset := margin + (corner-row)*(corner-row)/corner
		c.Dots(inset, margin+row, c.Width-2*inset, 1, color)
		c.Dots(inset, 2*c.Height-1-margin-row, c.Width-2*inset, 1, color)
	}
}

func (t table) drawClock(c *term.Canvas) {
	middle := c.Height / 2
	if t.limit == 0 {
		t.caption.Center(c, middle)
		return
	}
	left, limit := max(0, t.left), max(t.limit, t.left)
	style, seconds := term.Good, fmt.Sprint(term.SecondsLeft(left))
	switch {
	case left <= 5*time.Second:
		style = term.Bad
	case left <= limit/2:
		style = term.Warn
	}
	bar := c.Width - 6
	if c.Height >= term.BigHeight && !c.ASCII() {
		bar = c.Width - 14
		term.Big(c, c.Width-2-(term.BigWidth(seconds)+1)/2, middle-1, c.Width, style, seconds)
		c.Right(c.Width, middle, style, "s")
	} else {
		c.Right(c.Width, middle, style, seconds+"s")
	}
	full := int((left*time.Duration(bar) + limit - 1) / limit)
	switch {
	case !painted(c):
		c.Fill(0, middle, full, 1, style, '━')
		c.Fill(full, middle, bar-full, 1, term.Faint, '─')
	case c.Height == 1:
		c.Dots(0, 1, full, 1, style)
		c.Dots(full, 1, bar-full, 1, term.Raised)
	default:
		c.Paper(0, middle, bar, 1, term.Raised)
		c.Paper(0, middle, full, 1, style)
	}
}

// drawAnswer has the line of typing at the bottom, and repeats it in large type if there is room.
func (t table) drawAnswer(c *term.Canvas) {
	edge, valueStyle := term.Faint, term.Accent
	if t.value == "24" && (t.entry == nil || t.entry.usesAll()) {
		valueStyle = term.Good
	}
	if t.entry != nil {
		if edge = valueStyle; t.entry.complaint != "" {
			edge = term.Bad
		}
	}
	c.Box(0, 0, c.Width, c.Height, edge)
	y, room := c.Height-2, c.Width-4
	if t.value != "" {
		c.Right(c.Width-2, y, valueStyle, "= "+t.value)
		room -= len(t.value) + 3
	}
	if t.entry != nil {
		t.entry.draw(c, 2, y, room)
	} else {
		c.Text(2, y, term.Bold, term.Clip(t.typed, room))
	}
	if c.Height > 3 {
		t.drawLargeAnswer(c.Part(2, 1, c.Width-4, c.Height-3), valueStyle)
	}
}

var largeSpelling = strings.NewReplacer(" ", "", "X", "*", "×", "*", "÷", "/", "[", "(", "]", ")")

func (t table) drawLargeAnswer(c *term.Canvas, valueStyle term.Style) {
	if t.typed == "" {
		term.Big(c, c.Width/2, 1, c.Width, t.slogan.Style, t.slogan.Text)
		return
	}
	if c.ASCII() {
		return
	}
	var value lettering
	if t.value != "" {
		value = largest("="+t.value, 1, c.Width/3)
		value.draw(c, c.Width-value.width(), 1, valueStyle)
	}
	largest(largeSpelling.Replace(strings.ToUpper(t.typed)), 1, c.Width-value.width()-2).draw(c, 0, 1, term.Bold)
}

func (t table) drawNews(c *term.Canvas) {
	lines := term.Paragraph(t.news.Style, t.news.Text, min(c.Width, 100))
	if t.headline != nil {
		lines = append([]term.Line{t.headline}, lines...)
	}
	term.CenterLines(c, 0, lines[:min(len(lines), c.Height)])
}

// pill is term.Pill as a line.
func pill(color term.Style, text string) term.Line {
	return term.Say(color.Solid(), "▐").And(color.Filled().Heavy(), text).And(color.Solid(), "▌")
}

// drawHandAbove lays cards on felt under the header, and returns the rest of the body, which has at least some rows.
func drawHandAbove(window *term.Canvas, cards [4]card, rows int) *term.Canvas {
	c := term.Body(window)
	height := min(c.Height-rows, c.Height*3/5)
	size := cardSize(c.Width, height-2-height/12*2)
	height = min(height, size.Height+4+size.Height/5)
	width, top := min(c.Width, 5*size.Width+3*cardGap(c.Width)), c.Height/30
	felt := c.Part((c.Width-width)/2, top, width, height)
	layFelt(felt, true, term.Plain)
	drawCards(felt, (height-size.Height)/2, size, cards, false)
	return c.Part((c.Width-width)/2, top+height, width, c.Height-top-height)
}
