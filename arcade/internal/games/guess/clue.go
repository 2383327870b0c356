package guess

import (
	"fmt"
	"strconv"

	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/guess"
)

const (
	misplacedWords = "misplaced"
	inPlaceWords   = "in place"
	// numeralWidth is the room in a large badge for its count.
	numeralWidth = 9
)

// badgeWidth is the room for one count, with the gap after it.
func (g grid) badgeWidth(words string) int {
	switch {
	case g.form == inColumns:
		return len(words) + 1
	case g.large():
		return numeralWidth + len(misplacedWords) + 3
	}
	return len(strconv.Itoa(g.digits)) + len(words) + 4
}

// countsWidth is the room for both.
func (g grid) countsWidth() int {
	if g.form == inShort {
		return g.codeWidth() + 2
	}
	return g.badgeWidth(misplacedWords) + g.badgeWidth(inPlaceWords)
}

func (g grid) clueWidth() int {
	if g.form == inShort {
		return g.countsWidth()
	}
	return g.countsWidth() + g.codeWidth()
}

// drawHeadings goes in the row above a grid whose feedback is in columns.
func (g grid) drawHeadings() {
	term.Say(misplacedColor, misplacedWords+" ").And(inPlaceColor, inPlaceWords).Draw(g.c, g.clueX(), g.y-1, g.countsWidth())
}

func (g grid) drawClue(row int, feedback guess.Feedback) {
	c, x, y := g.c, g.clueX(), g.middle(row)
	if g.form == inShort {
		drawCode(c, x, y, feedback)
		return
	}
	c.Text(x+g.countsWidth(), y, term.Dim, feedback.String())
	switch {
	case feedback.A == g.digits:
		g.drawFoundBanner(row)
	case feedback == guess.Feedback{}:
		g.drawBanner(row, term.Surface, "none in the secret")
	default:
		g.drawCount(row, x, misplacedColor, feedback.B, misplacedWords)
		g.drawCount(row, x+g.badgeWidth(misplacedWords), inPlaceColor, feedback.A, inPlaceWords)
	}
}

// badge is lower than a tile and much wider, so that nobody takes it for a digit of the guess.
func (g grid) badge(row, x, width int) term.Tile {
	if !g.large() {
		return term.Tile{X: x, Y: 2 * g.middle(row), Width: width, Height: 2}
	}
	tile := g.tile(row, 0)
	return term.Tile{X: x, Y: tile.Y + (tile.Height-7)/2, Width: width, Height: 7}
}

// drawBlank holds the place of feedback that is still to come.
func (g grid) drawBlank(row int) {
	if g.form == inWords && g.pitch > 1 {
		g.drawBanner(row, term.Surface, "")
	}
}

// drawBanner takes the place of both counts.
func (g grid) drawBanner(row int, color term.Style, text string) {
	banner := g.badge(row, g.clueX(), g.countsWidth()-1)
	banner.Fill(g.c, color)
	banner.Write(g.c, inkOn(color), term.Clip(text, banner.Width))
}

func (g grid) drawFoundBanner(row int) {
	if !g.large() || g.c.ASCII() {
		g.drawBanner(row, inPlaceColor, "★ Found it! ★")
		return
	}
	// Large letters start at the top of a row, so the banner must start half a row before.
	banner := g.badge(row, g.clueX(), g.countsWidth()-1)
	banner.Y |= 1
	banner.Fill(g.c, inPlaceColor)
	term.Big(g.c, banner.X+banner.Width/2, (banner.Y+1)/2, banner.Width, inPlaceColor.Filled(), "FOUND!")
}

func (g grid) drawCount(row, x int, color term.Style, count int, words string) {
	if count == 0 {
		color = term.Surface
	}
	badge, text := g.badge(row, x, g.badgeWidth(words)-1), strconv.Itoa(count)
	if g.form == inColumns {
		badge = badge.Grown(-2, 0)
	}
	badge.Fill(g.c, color)
	switch {
	case g.form == inColumns:
		badge.Write(g.c, inkOn(color), text)
	case g.large():
		term.Tile{X: x, Y: badge.Y, Width: numeralWidth, Height: badge.Height}.Label(g.c, inkOn(color), text)
		term.Tile{X: x + numeralWidth, Y: badge.Y, Width: len(words), Height: badge.Height}.Write(g.c, inkOn(color), words)
	default:
		badge.Write(g.c, inkOn(color), text+" "+words)
	}
}

// drawCode is feedback in the least room.
func drawCode(c *term.Canvas, x, y int, feedback guess.Feedback) {
	for _, span := range codeLine(feedback) {
		x = c.Text(x, y, span.Style, span.Text)
	}
}

// codeLine is nBmA, each half in the colour of its count.
func codeLine(feedback guess.Feedback) term.Line {
	style := func(count int, color term.Style) term.Style {
		if count == 0 {
			return term.Dim.On(term.Raised)
		}
		return color.Filled()
	}
	return term.Say(style(feedback.B, misplacedColor), fmt.Sprintf(" %dB", feedback.B)).
		And(style(feedback.A, inPlaceColor), fmt.Sprintf("%dA ", feedback.A))
}
