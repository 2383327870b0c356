package twentyfour

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

const (
	// flashTime is how long a verdict colours the rim, and cheerTime how long a right answer is praised.
	flashTime = 500 * time.Millisecond
	cheerTime = 1500 * time.Millisecond
)

// turn is what solo play and the duel have in common for the controls.
type turn struct {
	hand             twentyfour.Hand
	number, attempts int
	// open is set while the viewer can answer, and missed while a solo solution is shown.
	open, missed, practice bool
	skipCost               string
}

func turnOf(scene game.Scene) turn {
	switch view := scene.View.(type) {
	case twentyfour.View:
		t := turn{hand: view.Hand, number: view.Number, attempts: len(view.Record), practice: view.Mode == twentyfour.Practice}
		switch {
		case view.Contest:
			t.skipCost = "It costs 5 seconds. "
		case view.MaxLives > 0:
			t.skipCost = "It costs a life. "
		case view.Limit > 0:
			t.skipCost = "It costs 15 seconds. "
		}
		last, _ := lastAttempt(view.Record)
		t.missed = last.Verdict == twentyfour.Wrong && last.Number == view.Number && !view.Over && !view.Contest
		t.open = !t.missed && !view.Over && !view.Waiting
		return t
	case twentyfour.DuelView:
		return turn{
			hand: view.Hand, number: view.Number, attempts: len(view.Record), skipCost: "Your opponent can still take it. ",
			open: view.Phase == twentyfour.Playing && !view.Locked[scene.Seat],
		}
	}
	return turn{}
}

// draw shows a scene. player is nil for a watcher or a replay.
func draw(c *term.Canvas, scene game.Scene, player *controls) {
	var t table
	switch view := scene.View.(type) {
	case twentyfour.View:
		t = soloTable(scene, view)
	case twentyfour.DuelView:
		if view.Number == 0 {
			game.Countdown(c, scene, view.Left, "Make 24 first. First to five hands wins.")
			return
		}
		t = duelTable(scene, view)
	}
	if scene.Ghost != nil {
		t.plaque = fmt.Sprintf("Ghost %s: %d of %d", scene.Ghost.Run.Name, scene.Ghost.Score(), scene.Ghost.Run.Score)
	}
	if player != nil {
		player.addTo(&t, c.Tappable())
	}
	t.draw(c)
}

// show puts a hand on the table, with somebody's answer to it.
func (t *table) show(hand twentyfour.Hand, answer string) {
	t.typed = answer
	t.cards, t.value = typedCards(answer, hand)
}

// showVerdict leaves the cards as they were dealt, to be read beside a solution.
func (t *table) showVerdict(attempt twentyfour.Attempt) {
	t.cards, t.typed, t.value = dealt(attempt.Hand, [4]bool{}), attempt.Answer, attempt.Value
}

func (t *table) say(style term.Style, news string) { t.news = term.Span{Style: style, Text: news} }

func (t *table) sayHints(hints []string) {
	t.say(term.Accent, "Hint: "+strings.Join(hints, ", then "))
}

func (t *table) sayMissed(attempt twentyfour.Attempt) {
	t.showVerdict(attempt)
	t.headline = pill(term.Bad, "✗ "+mistake(attempt))
	t.say(term.Bold, "One solution: "+attempt.Solution)
}

func soloTable(scene game.Scene, view twentyfour.View) table {
	t := table{standing: soloStanding(scene, view), left: view.Left - scene.Since, limit: view.Limit, slogan: makeIt}
	t.show(view.Hand, scene.Typed)
	last, found := lastAttempt(view.Record)
	if found && scene.Age < flashTime && len(view.Hints) == 0 && (last.Verdict == twentyfour.Right || last.Number == view.Number) {
		if t.rim = term.Bad; last.Verdict == twentyfour.Right {
			t.rim = term.Gold
		}
	}
	switch {
	case len(view.Hints) > 0:
		t.sayHints(view.Hints)
	case !found:
		t.say(term.Dim, "Make 24. Use each card once, with + - * / and brackets.")
	case last.Verdict == twentyfour.Right && cheering(scene, view):
		t.cheer(view)
	case last.Verdict == twentyfour.Timeout && view.Over:
		t.headline, t.slogan = pill(term.Bad, "✗ Time is up."), term.Span{Style: term.Bad, Text: "Time is up"}
	case last.Verdict == twentyfour.Timeout:
		t.say(term.Bad, "✗ Time ran out: one life lost. Same hand, new clock.")
	case view.Waiting:
		t.sayWaiting(last)
	case last.Number == view.Number && !view.Contest:
		t.sayMissed(last)
		t.slogan = term.Span{Style: term.Bad, Text: "Skipped"}
		if t.limit = 0; !view.Over {
			t.caption = term.Say(term.Dim, "The clock waits.")
		}
	}
	if found && !scene.Playing && last.Number < view.Number {
		t.plaque = recap(last)
	}
	return t
}

var makeIt = term.Span{Style: term.Dim, Text: "Make 24"}

// cheering reports whether a right answer is still news. With effects off only a
// running clock would redraw the screen, so without one the standing gives the time.
func cheering(scene game.Scene, view twentyfour.View) bool {
	switch {
	case view.Over:
		return true
	case scene.Typed != "":
		return false
	case scene.Still:
		return view.Limit > 0 && scene.Since < cheerTime
	}
	return scene.Age < cheerTime
}

func (t *table) cheer(view twentyfour.View) {
	t.headline = pill(term.Good, "✓ Right in "+tenths(view.Took(len(view.Record)-1)))
	t.slogan = term.Span{Style: term.Good, Text: "Right!"}
	if n := streak(view.Record); n > 1 {
		t.headline = slices.Concat(t.headline, pill(term.Gold, fmt.Sprintf("★ %d in a row", n)))
		t.slogan = term.Span{Style: term.Gold, Text: fmt.Sprintf("%d in a row!", n)}
	}
}

// recap is for a watcher or a replay, who may never have seen the last answer being typed.
func recap(attempt twentyfour.Attempt) string {
	if attempt.Verdict == twentyfour.Right {
		return fmt.Sprintf("Hand %d ✓ %s", attempt.Number, attempt.Answer)
	}
	if attempt.Solution == "" {
		return fmt.Sprintf("Hand %d ✗ %s", attempt.Number, mistake(attempt))
	}
	return fmt.Sprintf("Hand %d ✗ One solution: %s", attempt.Number, attempt.Solution)
}

// streak counts the right answers at the end of a record.
func streak(record []twentyfour.Attempt) (n int) {
	for n < len(record) && record[len(record)-1-n].Verdict == twentyfour.Right {
		n++
	}
	return n
}

func tenths(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }

func mistake(attempt twentyfour.Attempt) string {
	switch {
	case attempt.Answer == "":
		return "Skipped."
	case attempt.Value == "undefined":
		return "That divides by zero."
	}
	return "That makes " + attempt.Value + "."
}

func soloStanding(scene game.Scene, view twentyfour.View) standing {
	hand := fmt.Sprint(view.Number)
	if view.Mode == engine.Daily {
		hand += fmt.Sprintf("/%d", view.Hands)
	}
	n := streak(view.Record)
	run := figure{"Streak", fmt.Sprint(n), term.Bold}
	if n > 1 {
		run.style = term.Gold
	}
	figures := []figure{{"Hand", hand, term.Bold}, {"Score", fmt.Sprint(view.Score), term.Accent}, run}
	switch {
	case view.Limit == 0 && n > 0:
		figures = append(figures, figure{"Took", fmt.Sprintf("%.0fs", max(1, view.Took(len(view.Record)-1).Seconds())), term.Bold})
	case scene.Best > 0 && view.Score > scene.Best:
		figures = append(figures, figure{"New best", fmt.Sprint(view.Score), term.Gold})
	case scene.Best > 0:
		figures = append(figures, figure{"Best", fmt.Sprint(scene.Best), term.Bold})
	}
	return standing{figures: figures, lives: view.Lives, maxLives: view.MaxLives}
}
