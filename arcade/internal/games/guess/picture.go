package guess

import (
	_ "embed"
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/game"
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
	Digits   []digit
	Feedback string
}

type digit struct {
	Text string
	// Place is "a" for the right place, "b" for a wrong one, or empty.
	Place string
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
	case guess.DuelView:
		for seat, side := range view.Players {
			rounds = append(rounds, drawRound(last.Names[seat], guess.Round{Tries: side.Tries, Secret: view.Secret, Solved: side.Solved}))
		}
	}
	return rounds, ""
}

func drawRound(heading string, r guess.Round) round {
	drawn := round{Heading: heading, Secret: r.Secret, Solved: r.Solved}
	for _, t := range r.Tries {
		line := try{Feedback: t.Feedback.String()}
		if t.Missed {
			line.Feedback = "out of time"
		}
		for i, char := range t.Guess {
			d := digit{Text: string(char)}
			switch at := strings.IndexRune(r.Secret, char); {
			case at == i:
				d.Place = "a"
			case at >= 0:
				d.Place = "b"
			}
			line.Digits = append(line.Digits, d)
		}
		drawn.Tries = append(drawn.Tries, line)
	}
	return drawn
}
