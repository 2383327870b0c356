package tui

import (
	"strconv"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

// drawScoreCard fills a canvas with a run's game and score, and as many lines
// about it as fit. Its lines may be the canvas's width less four.
func drawScoreCard(c *term.Canvas, def *game.Definition, mode string, score int, lines []term.Line) {
	ink, inner := inkOf(def), c.Width-4
	c.Box(0, 0, c.Width, c.Height, ink)
	name := term.Clip(title(def, mode), inner)
	term.Pill(c, (c.Width-term.Width(name))/2-1, 0, ink, name)

	drawScore, scoreRows := term.Big, term.BigHeight
	if c.Height >= 30 {
		drawScore, scoreRows = term.Huge, term.HugeHeight+1
	}
	y, free := 2, c.Height-4-scoreRows-len(lines)
	if poster := min(free-1, game.LargestPoster.Height); def.Screen.Poster != nil && poster >= game.LeastPoster.Height {
		drawPosterOf(c.Part(2, y, inner, poster), def)
		y, free = y+poster+1, free-poster-1
	}
	y += max(0, free/3)
	c.Center(y, term.Dim, "SCORE")
	drawScore(c, c.Width/2, y+1, inner, ink, strconv.Itoa(score))
	y += 1 + scoreRows
	if room := c.Height - 1 - y; len(lines) > room {
		lines = append(lines[:room-1:room-1], term.Say(term.Dim, "…"))
	}
	term.CenterLines(c, y, lines)
}

// splitForCard parts a canvas into a list and a card beside it, not too far apart.
func splitForCard(c *term.Canvas) (list, card *term.Canvas) {
	c = c.Middle(170, c.Height)
	width := min(c.Width*35/100, 54)
	return c.Part(0, 0, c.Width-width, c.Height), c.Part(c.Width-width, 0, width, c.Height)
}

// rowStep spreads rows out where all of them then still fit a tall list.
func rowStep(rows, height int) int {
	if height >= 30 && 2*rows <= height {
		return 2
	}
	return 1
}
