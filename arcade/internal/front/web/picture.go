package web

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
	"example.com/arcade/engine/twentyfour"
)

// handsShown is how many of a run's last hands its page lists.
const handsShown = 8

// picture is how a run ended. A game that has no drawing leaves it empty.
type picture struct {
	Caption string
	Field   *field
	Hands   *hands
	Rounds  []round
}

type hands struct {
	// Verdicts has one for every attempt, and Last the final few in full.
	Verdicts []twentyfour.Verdict
	Last     []hand
}

type hand struct {
	Cards   []string
	Verdict twentyfour.Verdict
	Says    string
}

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

// draw takes the view before the last move too, as a snake that dies in the arena leaves the field.
func draw(before engine.View, last play.Frame) picture {
	var p picture
	switch view := last.View.(type) {
	case twentyfour.View:
		p.Hands = drawHands(view.Record, 0)
	case twentyfour.DuelView:
		p.Hands = drawHands(view.Record, view.Seat)
	case guess.View:
		for i, r := range view.Rounds {
			heading := "The secret"
			if view.Secrets > 1 {
				heading = fmt.Sprintf("Secret %d", i+1)
			}
			p.Rounds = append(p.Rounds, drawRound(heading, r))
		}
	case guess.DuelView:
		for seat, side := range view.Players {
			p.Rounds = append(p.Rounds, drawRound(last.Names[seat], guess.Round{Tries: side.Tries, Secret: view.Secret, Solved: side.Solved}))
		}
	default:
		p.Field, p.Caption = drawField(before, view)
	}
	if last.Result != nil && last.Result.Outcome != "" {
		verbs := map[play.Outcome]string{play.Won: "Won against ", play.Lost: "Lost to ", play.Drawn: "Drew with "}
		p.Caption = verbs[last.Result.Outcome] + cmp.Or(last.Result.Run.Opponent, "an opponent")
	}
	return p
}

func drawHands(record []twentyfour.Attempt, seat engine.Seat) *hands {
	var (
		drawn hands
		own   []twentyfour.Attempt
	)
	for _, attempt := range record {
		if attempt.Seat == seat {
			own, drawn.Verdicts = append(own, attempt), append(drawn.Verdicts, attempt.Verdict)
		}
	}
	if len(own) == 0 {
		return nil
	}
	for _, attempt := range own[max(0, len(own)-handsShown):] {
		h := hand{Verdict: attempt.Verdict, Says: attempt.Answer}
		for _, card := range attempt.Hand {
			h.Cards = append(h.Cards, twentyfour.CardName(card))
		}
		switch {
		case attempt.Verdict == twentyfour.Timeout:
			h.Says = "out of time"
		case attempt.Answer == "":
			h.Says = "skipped"
		}
		drawn.Last = append(drawn.Last, h)
	}
	return &drawn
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
