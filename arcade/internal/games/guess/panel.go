package guess

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/guess"
)

// drawPanel fills the side of a wide window: the secret, the standing, the rival and the notes.
func drawPanel(c *term.Canvas, s sheet, player *controls) {
	large, end := c.Height >= 30 && c.Width > leastPanel, c.Height
	if player != nil {
		end -= padRows(large)
		player.notes.drawPad(c, end, player.noting, large)
	}
	y := drawSecret(c, s, large)
	if large && s.versus == nil && !c.ASCII() {
		y = drawLargeFigures(c, y, s)
	} else {
		y = term.DrawLines(c, 0, y, c.Width, s.standing())
	}
	switch rest := c.Part(0, y+1, c.Width, max(0, end-y-2)); {
	case s.rival != nil:
		s.rival.drawList(rest)
	case s.marathon != nil:
		drawFound(rest, s.marathon)
	}
}

// drawSecret shows it face down until it is out, and returns the next free row.
func drawSecret(c *term.Canvas, s sheet, large bool) int {
	g := grid{c: c, digits: s.digits}
	for _, g.tileSize = range tileSizes {
		if g.tilesWidth() <= c.Width && g.pitch > 1 && (large || g.pitch <= 3 && (g.pitch == 2 || c.Height > 20)) && g.suits(c) {
			break
		}
	}
	if g.tilesWidth() > c.Width {
		return 0
	}
	if g.pitch == 2 && c.Height > 20 && !large {
		g.y = 1
	}
	color := term.Blue
	if n := len(s.tries); s.secret != "" && n > 0 && s.tries[n-1].A == s.digits {
		color = inPlaceColor
	}
	g.drawDigits(0, color, cmp.Or(s.secret, strings.Repeat("?", s.digits)))
	return g.y + g.height(1) + 1
}

// drawLargeFigures is the standing of a solo run in boxes, and returns the next free row.
func drawLargeFigures(c *term.Canvas, y int, s sheet) int {
	const height = term.BigHeight + 3
	figures := []game.Figure{{Label: "Tries left", Value: strconv.Itoa(s.maxTries - len(s.tries))}}
	if s.marathon != nil {
		figures = append(figures, game.Figure{Label: "Score", Value: strconv.Itoa(s.marathon.Score)})
	}
	pitch := (c.Width + 1) / len(figures)
	for i, figure := range figures {
		box := c.Part(i*pitch, y, pitch-1, height)
		box.Paper(0, 0, box.Width, height, term.Surface)
		term.Big(box, box.Width/2, 1, box.Width, term.Accent, figure.Value)
		box.Center(height-2, term.Dim, figure.Label)
	}
	if s.marathon == nil {
		return y + height
	}
	return term.DrawLines(c, 0, y+height+1, c.Width, s.standing()[:1])
}

// spacing leaves a blank row between the entries of a list, if there is room.
func spacing(c *term.Canvas, entries int) int {
	if 2*entries <= c.Height {
		return 2
	}
	return 1
}

// drawList has as many of the latest tries as fit.
func (r *rival) drawList(c *term.Canvas) {
	term.Say(term.Bold, term.Clip(r.name, c.Width-len(", 7 tries"))).And(term.Dim, ", "+countTries(r.tries)).Draw(c, 0, 0, c.Width)
	step := spacing(c, 1+max(usualTries, len(r.tries)))
	first := max(0, len(r.tries)-(c.Height-1))
	for i, try := range r.tries[first:] {
		line := append(term.Say(term.Dim, fmt.Sprintf("%-2d ", first+i+1)), rivalClue(try)...)
		if words := " " + try.Words(); !try.Missed && c.Width >= mostPanel {
			line = line.And(term.Dim, strings.Replace(words, "no digit is", "none", 1))
		}
		line.Draw(c, 0, (i+1)*step, c.Width)
	}
}

// drawFound lists a marathon's secrets with their points, in two columns if it
// must. Of a contest's it lists the latest.
func drawFound(c *term.Canvas, view *guess.View) {
	rounds, listed := view.Rounds, view.Secrets
	if view.Contest {
		listed = min(len(rounds), c.Height)
		rounds = rounds[len(rounds)-listed:]
	}
	rows := listed
	if rows > c.Height {
		rows = (rows + 1) / 2
	}
	if rows > c.Height {
		return
	}
	for i := range listed {
		line := term.Say(term.Faint, "  ····")
		switch {
		case i >= len(rounds):
		case rounds[i].Solved:
			round := rounds[i]
			line = term.Say(term.Good, "✓ ").And(term.Plain, round.Secret).And(term.Good, fmt.Sprintf(" +%d", view.Points(round)))
			if rows == listed {
				line = line.And(term.Dim, "  "+countTries(round.Tries))
			}
		case view.Over || i < len(rounds)-1:
			line = term.Say(term.Bad, "✗ ").And(term.Plain, cmp.Or(rounds[i].Secret, "????"))
		default:
			line = term.Say(term.Accent, "► ????")
		}
		x := i / rows * (c.Width + 1) / 2
		line.Draw(c, x, i%rows*spacing(c, rows), c.Width-x)
	}
}
