package guess

import (
	_ "embed"
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

var (
	//go:embed picture.html
	pictureHTML string
	//go:embed picture.css
	pictureCSS string
)

type round struct {
	Heading, Secret string
	Solved          bool
	Tries           []try
}

type try struct {
	Digits []string
	guess.Feedback
	Missed bool
}

func picture(_ engine.View, last game.Frame) (_ any, caption string) {
	var rounds []round
	switch view := last.View.(type) {
	case guess.View:
		for i, r := range view.Rounds {
			heading := "The secret"
			if view.Secrets > 1 {
				heading = fmt.Sprintf("Secret %d", i+1)
			}
			rounds = append(rounds, drawRound(heading, r))
		}
		caption = soloCaption(view)
	case guess.DuelView:
		for seat, side := range view.Players {
			rounds = append(rounds, drawRound(last.Names[seat], guess.Round{Tries: side.Tries, Secret: view.Secret, Solved: side.Solved}))
		}
		caption = game.DuelCaption(last, view.Forfeit)
	}
	return rounds, caption
}

// soloCaption gives no secret away.
func soloCaption(view guess.View) string {
	switch {
	case view.Won && view.Secrets > 1:
		return fmt.Sprintf("Found all %d secrets", view.Secrets)
	case view.Won:
		return "Found the secret in " + phrase.Count(len(view.Rounds[0].Tries), "try", "tries")
	case !view.Over:
		return game.LeftEarly
	case view.Secrets > 1:
		return fmt.Sprintf("Ran out of tries at secret %d of %d", len(view.Rounds), view.Secrets)
	}
	return "Ran out of tries"
}

func drawRound(heading string, r guess.Round) round {
	drawn := round{Heading: heading, Secret: r.Secret, Solved: r.Solved}
	for _, t := range r.Tries {
		drawn.Tries = append(drawn.Tries, try{strings.Split(t.Guess, ""), t.Feedback, t.Missed})
	}
	return drawn
}
