package tui

import (
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
)

func (d *daily) showsSquares() bool {
	// Linux's own console has UTF-8 but no emoji.
	suits := !d.theme().ASCII() && d.terminal.Env.Term != "linux"
	return d.terminal.Env.Unicode() && suits != d.otherForm
}

// card is the share card in the form that is shown.
func (d *daily) card() string {
	if d.showsSquares() {
		return d.today.Squares
	}
	return d.today.Card
}

func (d *daily) cardHints() []string {
	switch {
	case !d.terminal.Env.Unicode():
		return []string{"c copy"}
	case d.showsSquares():
		return []string{"c copy", "Tab plain"}
	}
	return []string{"c copy", "Tab squares"}
}

// cardLines gives up the card's blank lines if it is too long for a canvas.
func (d *daily) cardLines(c *term.Canvas) []term.Line {
	var lines, packed []term.Line
	texts := strings.Split(d.card(), "\n")
	for i, text := range texts {
		wrapped := term.Paragraph(d.cardStyle(text, i == 0, i == len(texts)-1), text, c.Width)
		if lines = append(lines, wrapped...); text != "" {
			packed = append(packed, wrapped...)
		}
	}
	if len(lines) > c.Height {
		return packed
	}
	return lines
}

func (d *daily) cardStyle(text string, first, last bool) term.Style {
	if first {
		return term.Bold
	}
	if last {
		return term.Dim
	}
	for _, def := range d.games {
		if strings.HasPrefix(text, def.Title+": ") && d.state(def) == attemptFinished {
			return inkOf(def)
		}
	}
	return term.Plain
}

// drawCard may fill an empty card's room with the chosen game's poster.
func (d *daily) drawCard(c *term.Canvas, withPoster bool) {
	inside := section(c, term.Accent, "Your card", "it spoils nothing")
	lines := d.cardLines(inside)
	if len(lines) > inside.Height {
		lines = append(lines[:max(0, inside.Height-1)], term.Say(term.Dim, "… s shows all of it"))
	}
	width := 0
	for _, line := range lines {
		width = max(width, line.Width())
	}
	const invitation = 2
	if spare := inside.Height - len(lines) - invitation; len(d.today.Played) == 0 && spare >= 0 {
		if spare >= game.LeastPoster.Height+3 && withPoster {
			drawPosterOf(inside.Part(0, 1, inside.Width, spare-3), d.chosen())
			inside = below(inside, spare-2)
		}
		inside = inside.Middle(inside.Width, len(lines)+invitation)
		inside.Center(len(lines)+1, term.Accent, "Play a daily to fill it in.")
		inside = inside.Part(0, 0, inside.Width, len(lines))
	}
	term.DrawLines(inside.Middle(width, len(lines)), 0, 0, width, lines)
}

// drawCardAlone has no box and no margin, so that selecting it with a mouse takes only its text.
func (d *daily) drawCardAlone(c *term.Canvas) {
	body := term.Body(c)
	body = body.Part(0, 1, body.Width-1, body.Height-1)
	d.cardPager.Draw(c, 0, 2, body.Width, body.Height, d.cardLines(body))
	term.Keys(c, append(d.cardHints(), "q back")...)
}
