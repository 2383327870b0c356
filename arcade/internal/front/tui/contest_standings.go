package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// entrantColumn is the least width of a column of standings.
const entrantColumn = 24

func drawCountdown(c *term.Canvas, def *game.Definition, left time.Duration) {
	terms := term.Paragraph(term.Plain, def.ContestTerms(), min(c.Width-2, 60))
	c = c.Middle(c.Width, term.HugeHeight+3+len(terms))
	c.Center(0, term.Bold, "Get ready")
	term.Huge(c, c.Width/2, 2, c.Width, inkOf(def), strconv.Itoa(max(1, term.SecondsLeft(left))))
	term.CenterLines(c, term.HugeHeight+3, terms)
}

func drawTimeUp(c *term.Canvas) {
	c = c.Middle(c.Width, term.HugeHeight+2)
	term.Huge(c, c.Width/2, 0, c.Width, term.Gold, "Time!")
	c.Center(term.HugeHeight+1, term.Dim, "Counting the last scores…")
}

// drawContestClock is the time left in large type, beside a bar that drains.
func drawContestClock(c *term.Canvas, contest domain.Contest, now time.Time) {
	left, ink := contest.Ends.Sub(now), term.Accent
	if left <= 10*time.Second {
		ink = term.Bad
	}
	text := service.TimeLeft(contest, now)
	width := 4 * len(text)
	if minutes, seconds, _ := strings.Cut(text, ":"); c.ASCII() {
		width = len(text) + 1
		c.Text(1, 1, ink.Heavy(), text)
	} else {
		x := 1 + term.BigWidth(minutes)
		term.Big(c, 1+term.BigWidth(minutes)/2, 0, c.Width, ink, minutes)
		c.Text(x+1, 0, ink, "▄")
		c.Text(x+1, 1, ink, "▄")
		term.Big(c, x+3+term.BigWidth(seconds)/2, 0, c.Width, ink, seconds)
	}
	drawMeter(c.Part(width+1, 1, c.Width-width-2, 1), ink, term.SecondsLeft(left), term.SecondsLeft(contest.Length))
}

// bigName spells a name for the large font, which has no accents, if it then fits a width. Otherwise it is left as it is.
func bigName(name string, width int, c *term.Canvas) string {
	plain := strings.ReplaceAll(names.WithoutAccents(name), "_", "-")
	if large := term.BigWidth(plain); large > 0 && large <= width && !c.ASCII() {
		return plain
	}
	return name
}

// largeType is term.Big, or in a roomy window term.Huge.
type largeType struct {
	draw func(c *term.Canvas, middle, y, limit int, style term.Style, text string)
	// scale multiplies term.BigWidth, and rows leaves a gap to the next line.
	scale, rows int
}

func largeTypeFor(c *term.Canvas) largeType {
	if c.Width >= 150 && c.Height >= 36 {
		return largeType{term.Huge, 2, term.HugeHeight + 1}
	}
	return largeType{term.Big, 1, term.BigHeight}
}

func (t largeType) width(text string) int { return t.scale * term.BigWidth(text) }

// drawLeaders has as many as it can in large type, and the rest below them.
func drawLeaders(c *term.Canvas, entrants []domain.Entrant) {
	large, font := 0, largeTypeFor(c)
	if c.Width >= 60 && !c.ASCII() {
		if large = min(len(entrants), c.Height/font.rows); large < len(entrants) {
			large = min(10, (c.Height-2*font.scale)/font.rows)
		}
	}
	if unscored := slices.IndexFunc(entrants, func(e domain.Entrant) bool { return e.Score == 0 }); unscored >= 0 {
		large = min(large, unscored)
	}
	for i, entrant := range entrants[:large] {
		font.drawLeader(c.Part(0, i*font.rows, c.Width, font.rows).Middle(100*font.scale, font.rows), entrant, entrants[0].Score)
	}
	drawEntrants(below(c, large*font.rows), entrants[large:], 0)
}

func (t largeType) drawLeader(c *term.Canvas, entrant domain.Entrant, best int) {
	ink, score, rankWidth := inkOfEntrant(entrant, 0), strconv.Itoa(entrant.Score), t.width("10")
	t.draw(c, rankWidth/2, 0, rankWidth, cmp.Or(term.Medal(entrant.Rank), term.Dim), strconv.Itoa(entrant.Rank))
	t.draw(c, c.Width-(t.width(score)+1)/2, 0, c.Width, ink, score)
	mark, x := entrant.Mark(), rankWidth+2*t.scale
	room := c.Width - x - t.width(strconv.Itoa(best)) - 2 - len(mark)
	name := bigName(entrant.Name, room, c)
	width := term.Width(name)
	for _, large := range [...]int{term.BigWidth(name), t.width(name)} {
		if 0 < large && large <= room {
			width = large
		}
	}
	t.draw(c, x+width/2, 0, room, ink.Heavy(), name)
	c.Text(x+width+1, t.scale, term.Dim, mark)
}

func inkOfEntrant(entrant domain.Entrant, me int) term.Style {
	switch {
	case entrant.Number == me:
		return term.Good
	case entrant.Score == 0:
		return term.Dim
	}
	return term.Medal(entrant.Rank)
}

// drawEntrants lists as many as fit, in columns. The one with the number me is always among them.
func drawEntrants(c *term.Canvas, entrants []domain.Entrant, me int) {
	if len(entrants) == 0 || c.Height <= 0 {
		return
	}
	columns := max(1, min(c.Width/entrantColumn, (len(entrants)+c.Height-1)/c.Height))
	shown := slices.Clone(entrants[:min(len(entrants), columns*c.Height)])
	if i := slices.IndexFunc(entrants, func(e domain.Entrant) bool { return e.Number == me }); i >= len(shown) {
		shown[len(shown)-1] = entrants[i]
	}
	rows, width := (len(shown)+columns-1)/columns, min((c.Width+2)/columns, 44)
	for i, entrant := range shown {
		ink := inkOfEntrant(entrant, me)
		drawEntrant(c.Part((c.Width+2-columns*width)/2+i/rows*width, i%rows, width-2, 1), entrant, ink, term.Dim)
	}
}

// drawEntrant fills a row.
func drawEntrant(c *term.Canvas, entrant domain.Entrant, ink, lesser term.Style) {
	const nameAt = 4
	score, mark := strconv.Itoa(entrant.Score), entrant.Mark()
	if entrant.Score > 0 {
		c.Right(nameAt-1, 0, lesser, strconv.Itoa(entrant.Rank))
	}
	room := c.Width - nameAt - len(score) - 1
	if mark != "" {
		room -= len(mark) + 1
	}
	x := c.Text(nameAt, 0, ink, term.Clip(entrant.Name, max(room, 4)))
	c.Text(x+1, 0, lesser, mark)
	c.Right(c.Width, 0, ink.Heavy(), score)
}

// drawFinal is the podium, over everybody else.
func drawFinal(c *term.Canvas, standings *domain.Standings, me int) {
	var top []domain.Entry
	for _, e := range standings.Entrants[:min(len(standings.Entrants), 3)] {
		if c.Width >= 60 {
			e.Name = [...]string{"1st ", "2nd ", "3rd "}[e.Rank-1] + e.Name
		}
		if mark := e.Mark(); mark != "" {
			e.Name = fmt.Sprintf("%s (%s)", e.Name, mark)
		}
		if e.Score > 0 {
			top = append(top, domain.Entry{Rank: e.Rank, Player: domain.PlayerID(e.Number), Name: e.Name, Score: e.Score})
		}
	}
	switch {
	case standings.Starts.IsZero():
		drawNote(c, "This contest ended before it started.")
		return
	case len(top) == 0:
		drawNote(c, "The contest is over.", "Nobody scored.")
		return
	}
	rest, height := standings.Entrants[len(top):], smallPodium+1
	if c.Width >= 60 && c.Height >= largePodium+2 {
		height = max(largePodium, min(c.Height/2, 26))
	}
	font := largeTypeFor(c)
	c = c.Middle(c.Width, font.rows+height+1+len(rest))
	winner := bigName(standings.Entrants[0].Name, c.Width-2, c)
	if len(top) > 1 && top[1].Rank == 1 {
		winner = "A tie!"
	}
	if width := term.BigWidth(winner); c.Height >= font.rows+height+2 && 0 < width && width <= c.Width-2 && !c.ASCII() {
		font.draw(c, c.Width/2, 0, c.Width-2, term.Gold.Heavy(), winner)
		c = below(c, font.rows)
	}
	drawPodium(c.Part(0, 0, c.Width, height).Middle(min(c.Width-2, 150), height), top, domain.PlayerID(me))
	if !standings.NoSpeed && len(slices.CompactFunc(slices.Clone(top), func(a, b domain.Entry) bool { return a.Score == b.Score })) < len(top) {
		c.Center(height, term.Dim, "Equal scores: the earlier is ahead.")
	}
	drawEntrants(c.Part(1, height+1, c.Width-2, c.Height-height-1), rest, me)
}
