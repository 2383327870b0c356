package guess

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/ui"
	"example.com/arcade/engine/guess"
)

const (
	// visibleTries is the rows of tries; a custom game with more scrolls.
	visibleTries = 7
	wordsWidth   = 23
)

// draw shows the sheet. player is nil for a watcher or a replay.
func draw(c *canvas.Canvas, scene game.Scene, player *controls) {
	if duel, ok := scene.View.(guess.DuelView); ok && duel.Phase == guess.Countdown {
		game.Countdown(c, scene, duel.Left, "The same secret for both. Fewer tries wins.")
		return
	}
	s, typed := sheetOf(scene), scene.Typed
	if player != nil {
		typed = player.typed
		if player.complaint != "" {
			s.newsStyle, s.news = canvas.Bad, phrase.Capital(player.complaint)+"."
		}
	}
	// A full window has room for a blank row between the parts.
	air := min(1, max(0, c.Height-23))
	y := 1 + air
	s.standing.Center(c, y)
	s.rival.Center(c, y+1)
	y += 2
	drawSlots(c, y, s, typed)
	if y += 3; s.limit > 0 {
		ui.Clock(c, (c.Width-30)/2, y, 30, s.left, s.limit)
	}
	y = drawTries(c, y+1, s, player) + air
	news := ui.Paragraph(s.newsStyle, s.news, c.Width-2)
	ui.CenterLines(c, y, news[:min(len(news), 2)])
	if player != nil {
		player.drawNotes(c, y+2+air)
	}
}

// drawSlots shows the guess being typed, or the secret once it is out.
func drawSlots(c *canvas.Canvas, y int, s sheet, typed string) {
	width, pitch := 5, 6
	if s.digits*pitch > c.Width-4 {
		width, pitch = 3, 3
	}
	ink := canvas.Accent
	if s.secret != "" {
		typed, ink = s.secret, canvas.Good
	}
	left := (c.Width - s.digits*pitch + pitch - width) / 2
	for i := range s.digits {
		x, edge := left+i*pitch, canvas.Dim
		switch {
		case i < len(typed) && strings.IndexByte(typed, typed[i]) < i:
			c.Text(x+width/2, y+1, canvas.Alarm, typed[i:i+1])
		case i < len(typed):
			c.Text(x+width/2, y+1, ink, typed[i:i+1])
		case i == len(typed) && s.open:
			c.Text(x+width/2, y+1, canvas.Accent, "_")
			edge = canvas.Accent
		}
		c.Box(x, y, width, 3, edge)
	}
	if len(typed) > s.digits {
		c.Text(left+s.digits*pitch+1, y+1, canvas.Alarm, typed[s.digits:])
	}
}

// drawTries returns the row after the list.
func drawTries(c *canvas.Canvas, y int, s sheet, player *controls) int {
	// Wide rows space their digits and pegs; tight ones give up the pegs before the words.
	spacing, gap, withPegs := 2, 2, true
	numbering := len(fmt.Sprint(s.maxTries))
	width := func() int {
		total := numbering + gap + s.digits*spacing + gap + len("0B0A") + gap + wordsWidth
		if withPegs {
			total += s.digits*spacing + gap
		}
		return total
	}
	if width() > c.Width {
		spacing, gap = 1, 1
		withPegs = width() <= c.Width
	}
	left, rows := max(0, (c.Width-width())/2), min(s.maxTries, visibleTries)
	first := max(0, min(len(s.tries)-rows+1, s.maxTries-rows))
	for row := range rows {
		n, x := first+row, left+numbering+gap
		c.Right(left+numbering, y+row, canvas.Dim, fmt.Sprint(n+1))
		for i := range s.digits {
			if n < len(s.tries) && s.tries[n].Guess != "" {
				digit := s.tries[n].Guess[i : i+1]
				c.Text(x+i*spacing, y+row, player.digitStyle(rune(digit[0])), digit)
			} else {
				c.Text(x+i*spacing, y+row, canvas.Dim, "·")
			}
		}
		if n >= len(s.tries) {
			continue
		}
		try := s.tries[n]
		if x += s.digits*spacing + gap; try.Missed {
			c.Text(x, y+row, canvas.Bad, "out of time")
			continue
		}
		if withPegs {
			drawPegs(c, x, y+row, spacing, s.digits, try.Feedback)
			x += s.digits*spacing + gap
		}
		x = c.Text(x, y+row, canvas.Bold, try.Feedback.String())
		c.Text(x+gap, y+row, canvas.Plain, try.Words())
	}
	return y + visibleTries
}

func drawPegs(c *canvas.Canvas, x, y, spacing, digits int, feedback guess.Feedback) {
	for i := range digits {
		switch {
		case i < feedback.A:
			c.Text(x+i*spacing, y, canvas.Good, "●")
		case i < feedback.A+feedback.B:
			c.Text(x+i*spacing, y, canvas.Warn, "○")
		default:
			c.Text(x+i*spacing, y, canvas.Dim, "·")
		}
	}
}
