package twentyfour

import (
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

func contest() *game.Contest {
	return &game.Contest{
		Modes: []engine.Mode{
			{Name: engine.Classic, Summary: "any hand, from ace to king"},
			{Name: twentyfour.Easy, Summary: "cards up to 10, and no fractions"},
			{Name: twentyfour.Climb, Summary: "ever harder hands"},
		},
		Terms: "Each hand that you solve scores 1. A wrong answer or a skip costs a wait of 5 seconds.",
		Noun:  "hand", Questions: questions,
	}
}

func questions(end engine.View) (list []game.Question) {
	for _, p := range handsOf(end) {
		open := len(p.attempts) == 0
		list = append(list, game.Question{Text: faces(p.hand), Open: open, Missed: !open && !p.solved(), Solution: func() string { return twentyfour.Solve(p.hand)[0] }})
	}
	return list
}

// sayWaiting is sayMissed in a contest, which keeps its solutions to itself.
func (t *table) sayWaiting(attempt twentyfour.Attempt) {
	t.showVerdict(attempt)
	t.headline, t.slogan = pill(term.Bad, "✗ "+mistake(attempt)), term.Span{Style: term.Bad, Text: "Skipped"}
	t.say(term.Bold, fmt.Sprintf("The next hand comes in %d s.", max(1, term.SecondsLeft(t.left))))
}
