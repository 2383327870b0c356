// Package twentyfour is 24 in the arcade, with its solver and commands. Its
// rules are in the engine of the same name. It knows nothing of saving.
package twentyfour

import (
	"slices"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// Definition is 24.
func Definition() *game.Definition {
	return &game.Definition{
		Rules: twentyfour.Rules(), Title: "24", Featured: engine.Classic, Pacing: game.Puzzle,
		Linger: linger, Share: share, Squares: squares, Progress: progress, Answers: answers, Commands: commands(), Contest: contest(),
		Screen: game.Screen{
			Color: term.Pink, Poster: poster, Guide: newGuide, RedrawAfter: []time.Duration{flashTime, cheerTime},
			Touch: "On a touch screen, tap a card, a sign and another card to merge them.",
			Rules: rules, Verdict: verdict, Review: review, Tools: []game.Tool{drillTool(), solverTool()},
			Draw:     func(c *term.Canvas, scene game.Scene) { draw(c, scene, nil) },
			Controls: func(send game.Send) game.Controls { return &controls{send: send, entry: newEntry(twentyfour.Hand{})} },
		},
		Narration: game.Narration{Voice: voice},
		Picture:   game.Picture{Template: pictureHTML, CSS: pictureCSS, Data: picture},
	}
}

// ownAttempts is the record of the player whose view this is.
func ownAttempts(view engine.View) []twentyfour.Attempt {
	if duel, ok := view.(twentyfour.DuelView); ok {
		return slices.DeleteFunc(slices.Clone(duel.Record), func(attempt twentyfour.Attempt) bool { return attempt.Seat != duel.Seat })
	}
	return view.(twentyfour.View).Record
}

func answers(view engine.View) (list []game.Answer) {
	for _, attempt := range ownAttempts(view) {
		list = append(list, game.Answer{Verdict: string(attempt.Verdict), Text: attempt.Answer, Question: attempt.Hand[:]})
	}
	return list
}

// linger keeps a missed hand on the table while its solution is shown.
func linger(view engine.View) (engine.View, bool) {
	solo, _ := view.(twentyfour.View)
	last, found := lastAttempt(solo.Record)
	if !found || last.Verdict != twentyfour.Wrong || len(solo.Hints) > 0 || solo.Contest {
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
		sides := game.Sides(duel.Seat)
		return game.DuelVerdict("Hands", duel.Scores[sides[0]], duel.Scores[sides[1]], duel.Forfeit)
	}
	switch solo, _ := view.(twentyfour.View); {
	case solo.Won:
		return "You reached the last hand. You win!"
	case solo.Contest:
		return "That was the contest."
	case !solo.Over:
		return "You ended the run."
	case solo.MaxLives > 0:
		return "Out of lives."
	case solo.Limit > 0:
		return "Out of time."
	}
	return "That is enough practice."
}

func rules(mode string) []string {
	terms := map[string]string{
		engine.Classic:      "You have 3 lives and 15 seconds a hand. A wrong answer, a skip or a timeout costs a life; a slip of the keys costs nothing.",
		twentyfour.Easy:     "Cards go up to 10, and no hand needs a fraction. You have 3 lives and 45 seconds a hand. A wrong answer, a skip or a timeout costs a life.",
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
