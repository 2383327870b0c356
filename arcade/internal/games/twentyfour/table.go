package twentyfour

import (
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// table is what solo play and the duel have in common on the screen.
type table struct {
	hand             twentyfour.Hand
	number, attempts int
	left, limit      time.Duration
	// open is set while the viewer can answer, and missed while a solo solution is shown.
	open, missed, practice bool
	skipCost               string
	standing               term.Line
	newsStyle              term.Style
	news                   string
}

func tableOf(scene game.Scene) table {
	switch view := scene.View.(type) {
	case twentyfour.View:
		return soloTable(scene, view)
	case twentyfour.DuelView:
		return duelTable(scene, view)
	}
	return table{}
}

func soloTable(scene game.Scene, view twentyfour.View) table {
	t := table{
		hand: view.Hand, number: view.Number, attempts: len(view.Record), left: view.Left - scene.Since, limit: view.Limit,
		practice: view.Mode == twentyfour.Practice, standing: soloStanding(view),
	}
	switch {
	case view.MaxLives > 0:
		t.skipCost = "It costs a life. "
	case view.Limit > 0:
		t.skipCost = "It costs 15 seconds. "
	}
	last, found := lastAttempt(view.Record)
	t.missed = found && last.Verdict == twentyfour.Wrong && last.Number == view.Number && !view.Over
	t.open = !t.missed && !view.Over
	switch {
	case len(view.Hints) > 0:
		t.newsStyle, t.news = term.Accent, "Hint: "+strings.Join(view.Hints, ", then ")
	case !found:
		t.newsStyle, t.news = term.Dim, "Make 24. Use each card once, with + - * / and brackets."
	case last.Verdict == twentyfour.Right:
		t.newsStyle, t.news = term.Good, "✓ Right: "+last.Answer
	case last.Verdict == twentyfour.Timeout && view.Over:
		t.newsStyle, t.news = term.Bad, "✗ Time is up."
	case last.Verdict == twentyfour.Timeout:
		t.newsStyle, t.news = term.Bad, "✗ Time ran out: one life lost. Same hand, new clock."
	case last.Number == view.Number || !scene.Playing:
		t.newsStyle, t.news = term.Bad, "✗ "+mistake(last)+" One solution: "+last.Solution
	}
	return t
}

func mistake(attempt twentyfour.Attempt) string {
	switch {
	case attempt.Answer == "":
		return "Skipped."
	case attempt.Value == "undefined":
		return "That divides by zero."
	}
	return "That makes " + attempt.Value + "."
}

func soloStanding(view twentyfour.View) term.Line {
	hand := fmt.Sprint(view.Number)
	if view.Mode == engine.Daily {
		hand += fmt.Sprintf("/%d", view.Hands)
	}
	line := term.Say(term.Dim, "Hand ").And(term.Bold, hand).And(term.Dim, "   Score ").And(term.Accent, fmt.Sprint(view.Score))
	if view.MaxLives > 0 {
		line = line.And(term.Dim, "   Lives ").And(term.Bad, strings.Repeat("♥ ", view.Lives)).
			And(term.Dim, strings.Repeat("· ", view.MaxLives-view.Lives))
	}
	return line
}

func duelTable(scene game.Scene, view twentyfour.DuelView) table {
	sides := game.Sides(scene.Seat)
	name := scene.Name
	playing := view.Phase == twentyfour.Playing
	t := table{
		hand: view.Hand, number: view.Number, attempts: len(view.Record), open: playing && !view.Locked[sides[0]],
		skipCost: "Your opponent can still take it. ",
		standing: term.Say(term.Bold, term.Clip(name(sides[0]), 15)).
			And(term.Accent, fmt.Sprintf("  %d : %d  ", view.Scores[sides[0]], view.Scores[sides[1]])).
			And(term.Bold, term.Clip(name(sides[1]), 15)),
	}
	if playing {
		t.left, t.limit = view.Left-scene.Since, view.Limit
	}
	switch {
	case view.Forfeit:
		t.newsStyle, t.news = term.Warn, name(1-view.Winner)+" left."
	case !playing && len(view.Rounds) > 0:
		t.newsStyle, t.news = roundNews(scene, view)
	case view.Locked[sides[0]]:
		t.newsStyle, t.news = term.Bad, "✗ "+name(sides[0])+" missed: locked out of this hand."
	case view.Locked[sides[1]]:
		t.newsStyle, t.news = term.Accent, name(sides[1])+" missed, and is locked out."
	default:
		t.newsStyle, t.news = term.Dim, fmt.Sprintf("Hand %d. The first right answer takes it.", view.Number)
	}
	return t
}

func roundNews(scene game.Scene, view twentyfour.DuelView) (term.Style, string) {
	round := view.Rounds[len(view.Rounds)-1]
	if round.Winner == engine.Nobody {
		return term.Warn, "Nobody got it. One solution: " + round.Solution
	}
	last, _ := lastAttempt(view.Record)
	news := scene.Name(round.Winner) + " took it: " + last.Answer
	if scene.Playing && round.Winner != view.Seat {
		return term.Bad, "✗ " + news
	}
	return term.Good, "✓ " + news
}

// draw shows the table. player is nil for a watcher or a replay.
func draw(c *term.Canvas, scene game.Scene, player *controls) {
	if duel, ok := scene.View.(twentyfour.DuelView); ok && duel.Number == 0 {
		game.Countdown(c, scene, duel.Left, "Make 24 first. First to five hands wins.")
		return
	}
	t := tableOf(scene)
	x, width := tableSpan(c)
	y := max(1, (c.Height-18)/2)
	t.standing.Center(c, y)
	if scene.Ghost != nil {
		c.Center(y+1, term.Dim, fmt.Sprintf("Ghost %s: %d of %d", scene.Ghost.Run.Name, scene.Ghost.Score(), scene.Ghost.Run.Score))
	}

	cards, value := typedCards(scene.Typed, t.hand)
	if player != nil && t.open {
		cards, value = player.entry.cards()
	}
	if player != nil {
		if style, news := player.news(); news != "" {
			t.newsStyle, t.news = style, news
		}
	}
	drawCards(c, y+2, cards, player != nil && t.open && player.entry.field.Empty())
	if t.missed {
		c.Center(y+10, term.Dim, "The clock waits.")
	} else if t.limit > 0 {
		term.Clock(c, x, y+10, width, t.left, max(t.limit, t.left))
	}

	c.Box(x, y+11, width, 3, term.Dim)
	room := width - 4
	if value != "" {
		style := term.Accent
		if value == "24" {
			style = term.Good
		}
		c.Right(x+width-2, y+12, style, "= "+value)
		room -= len(value) + 3
	}
	if player != nil && t.open {
		player.entry.draw(c, x+2, y+12, room)
	} else {
		c.Text(x+2, y+12, term.Bold, term.Clip(scene.Typed, room))
	}
	news := term.Paragraph(t.newsStyle, t.news, min(c.Width-2, 70))
	term.CenterLines(c, y+14, news[:min(len(news), 3)])
}
