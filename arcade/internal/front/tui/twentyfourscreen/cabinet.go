// Package twentyfourscreen shows 24 and takes its answers, typed or merged
// card by card. It knows nothing of saving, boards or how a game was started.
package twentyfourscreen

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/front/tui/ui"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// Game is 24 as the arcade runs it.
func Game() play.Game {
	return play.Game{Rules: twentyfour.Rules(), Title: "24", Featured: engine.Classic, Linger: linger, Share: share}
}

// Cabinet is 24 on the screen.
func Cabinet() ui.Cabinet {
	return ui.Cabinet{
		Rules:   rules,
		Draw:    func(c *canvas.Canvas, scene ui.Scene) { draw(c, scene, nil) },
		Verdict: verdict,
		Review:  review,
		Record:  verdicts,
		Tool:    ui.Tool{Key: 's', Title: "24 solver", Blurb: "Every solution of any hand", Open: newSolver},
		Controls: func(s *ui.Session, seat play.Seat) ui.Controls {
			run, _ := seat.(*play.Run)
			return &controls{session: s, seat: seat, run: run, entry: newEntry()}
		},
	}
}

// linger keeps a missed hand on the table while its solution is shown.
func linger(view engine.View) (engine.View, bool) {
	solo, _ := view.(twentyfour.View)
	last, found := lastAttempt(solo.Record)
	if !found || last.Verdict != twentyfour.Wrong || len(solo.Hints) > 0 {
		return nil, false
	}
	solo.Hand, solo.Number = last.Hand, last.Number
	return solo, true
}

func lastAttempt(record []twentyfour.Attempt) (twentyfour.Attempt, bool) {
	if len(record) == 0 {
		return twentyfour.Attempt{}, false
	}
	return record[len(record)-1], true
}

func verdict(view engine.View) string {
	if duel, ok := view.(twentyfour.DuelView); ok {
		sides := ui.Sides(duel.Seat)
		return ui.DuelVerdict("Hands", duel.Scores[sides[0]], duel.Scores[sides[1]], duel.Forfeit)
	}
	switch solo, _ := view.(twentyfour.View); {
	case solo.Won:
		return "You reached the last hand. You win!"
	case !solo.Over:
		return "You ended the run."
	case solo.MaxLives > 0:
		return "Out of lives."
	case solo.Limit > 0:
		return "Out of time."
	}
	return "That is enough practice."
}

// share sums a daily up.
func share(view engine.View) string {
	solo, _ := view.(twentyfour.View)
	marks := map[twentyfour.Verdict]string{twentyfour.Right: "+", twentyfour.Wrong: "x", twentyfour.Timeout: "."}
	var trail strings.Builder
	for _, attempt := range solo.Record {
		trail.WriteString(marks[attempt.Verdict])
	}
	return fmt.Sprintf("%d/%d [%s]", solo.Score, solo.Hands, &trail)
}

func rules(mode string) []string {
	terms := map[string]string{
		engine.Classic:      "You have 3 lives and 15 seconds a hand. A wrong answer, a skip or a timeout costs a life; a slip of the keys costs nothing.",
		twentyfour.Climb:    "Hands get harder. You start with 60 seconds: a right answer adds 15, a wrong one or a skip takes 15.",
		twentyfour.Practice: "No clock and no lives. Tab gives a hint, one step at a time.",
		engine.Daily:        "Ten hands from easy to hard, with 3 lives and 30 seconds a hand.",
		engine.Duel:         "You both see the same hand. The first right answer takes it, and a wrong one locks you out of it. First to five.",
	}
	return []string{
		"Make 24 from the four cards. Use each once, with + - * / and brackets. A is 1, J 11, Q 12 and K 13; type letters or numbers. Fractions are exact.",
		"",
		"   6 2 A 3   (6+2)*3*A",
		"   3 3 8 8   8/(3-8/3)",
		"",
		"Or merge the cards, which is quicker: u i o p pick them. Press card, sign, card; the result stays picked, and Backspace undoes.",
		"",
		"   6 2 A 3   u + i * o * p",
		"",
		terms[mode],
	}
}
