package guess

import (
	"strings"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/guess"
)

// A secret that is found turns green behind a flash that runs along it, and in a marathon
// stays for the rest of cheerTime, or until a key.
const (
	waveStep  = 110 * time.Millisecond
	waveSteps = 4
	cheerTime = 1400 * time.Millisecond
)

var redrawAfter = []time.Duration{waveStep, 2 * waveStep, 3 * waveStep, waveSteps * waveStep, cheerTime}

// draw shows the sheet. player is nil for a watcher or a replay.
func draw(c *term.Canvas, scene game.Scene, player *controls) {
	if duel, ok := scene.View.(guess.DuelView); ok && duel.Phase == guess.Countdown {
		game.Countdown(c, scene, duel.Left, "The same secret for both. Fewer tries wins.")
		return
	}
	s, typed, marks := sheetOf(scene), scene.Typed, notes{}
	if player != nil {
		typed, marks = player.typed, player.notes
		if player.complaint != "" {
			s.news = term.Span{Style: term.Bad, Text: phrase.Sentence(player.complaint)}
		}
	}
	if typed == "" && (player == nil || !player.begun) {
		s = s.cheering()
	}
	l := layOut(term.Body(c), s.digits, s.rows())
	l.drawTries(s, typed, marks)
	if l.panel == nil {
		l.drawAround(s, player)
		return
	}
	drawPanel(l.panel, s, player)
	if s.news.Text == "" {
		s.news = term.Span{Style: term.Dim, Text: s.prompt}
	}
	l.c.Center(l.newsRow, s.news.Style, term.Clip(s.news.Text, c.Width-2))
}

func (l layout) drawTries(s sheet, typed string, marks notes) {
	first := max(0, min(len(s.tries)-l.rows+1, s.maxTries-l.rows))
	for row := range l.rows {
		n := first + row
		if l.numbered {
			l.drawNumber(row, n+1, term.Dim)
		}
		switch {
		case n < len(s.tries):
			l.drawTry(row, s.tries[n], marks, s.age)
		case n == len(s.tries) && s.open:
			l.drawTyping(row, typed)
			l.drawBesideTyping(row, s, typed)
		default:
			l.drawDigits(row, term.Surface, "")
			l.drawBlank(row)
		}
	}
}

// drawBesideTyping has the clock, or else what the guess still needs.
func (g grid) drawBesideTyping(row int, s sheet, typed string) {
	switch missing := g.digits - len(typed); {
	case s.limit > 0:
		term.Clock(g.c, g.clueX(), g.middle(row), g.clueWidth(), s.left, s.limit)
	case g.form == inShort:
	case !s.playing:
		g.drawBanner(row, term.Surface, "thinking…")
	case missing < 0:
		g.drawBanner(row, term.Surface, "one too many")
	case repeats(typed):
		g.drawBanner(row, term.Surface, "a digit repeats")
	case missing > 0:
		g.drawBanner(row, term.Surface, "type "+phrase.Count(missing, "digit", "digits"))
	default:
		g.drawBanner(row, term.Surface, "press Enter")
	}
}

func repeats(typed string) bool {
	return strings.ContainsFunc(typed, func(digit rune) bool { return strings.Count(typed, string(digit)) > 1 })
}

func (g grid) drawTry(row int, try guess.Try, marks notes, age time.Duration) {
	if try.Missed {
		g.drawDigits(row, term.Raised, strings.Repeat("-", g.digits))
		g.drawBanner(row, term.Bad, "out of time")
		return
	}
	for place := range g.digits {
		digit, color := digitAt(try.Guess, place), triedColor
		switch passed := int(age/waveStep) - place*waveSteps/g.digits; {
		case try.A == g.digits && passed > 0:
			color = inPlaceColor
		case try.A == g.digits && passed == 0:
			color = term.Bold
		case digit == "":
			digit = "?" // a duel hides its guesses from a watcher
		default:
			color = noteColors[marks[digit[0]-'0']]
		}
		g.drawTile(row, place, color, digit)
	}
	g.drawClue(row, try.Feedback)
}

// drawAround is for a window with no room for the panel.
func (l layout) drawAround(s sheet, player *controls) {
	c, top, bottom := l.c, l.y-l.headings(), l.y+l.height(l.rows)
	var standing term.Line
	for i, figure := range s.standing() {
		standing = append(standing.And(term.Plain, "   "[:min(i, 1)*3]), figure...)
	}
	standing.Center(c, max(0, top-2))
	if l.form == inColumns {
		l.drawHeadings()
	}

	// The footer has what matters most, of the news, the rival and the notes.
	if c.Height-bottom > footerRows+1 {
		bottom++
	}
	room := c.Height - bottom
	var lines []term.Line
	if s.news.Text != "" {
		lines = term.Paragraph(s.news.Style, s.news.Text, c.Width-2)
	}
	if s.rival != nil {
		lines = append(lines, s.rival.line(c.Width-2))
	}
	if len(lines) == 0 {
		lines = term.Paragraph(term.Dim, l.prompt(s), c.Width)
	}
	if player != nil && (player.noting || len(lines) < room) {
		room = min(room-1, max(2, len(lines)))
		player.notes.drawRow(c, bottom+room, player.noting)
	}
	term.CenterLines(c, bottom, lines[:min(len(lines), room)])
}

// prompt says the last feedback in words, where the grid has no room to.
func (l layout) prompt(s sheet) string {
	if len(s.tries) == 0 || l.form == inWords {
		return s.prompt
	}
	last := s.tries[len(s.tries)-1]
	return last.Feedback.String() + ": " + last.Words()
}
