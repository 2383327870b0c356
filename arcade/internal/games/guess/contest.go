package guess

import (
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

func contest() *game.Contest {
	return &game.Contest{
		Modes: []engine.Mode{{Name: engine.Classic, Summary: "secret after secret"}},
		Terms: "Each secret has 7 tries, and scores 8 minus the tries used. A miss goes on to the next.",
		Noun:  "secret", Questions: questions,
	}
}

func questions(end engine.View) (list []game.Question) {
	view := end.(guess.View)
	for i, round := range view.Rounds {
		open := !round.Solved && len(round.Tries) < view.MaxTries
		list = append(list, game.Question{Text: fmt.Sprint("Secret ", i+1), Open: open, Missed: !open && !round.Solved, Solution: func() string { return round.Secret }})
	}
	return list
}
