package guess

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// review has the coach go through each secret, the last first.
func review(view engine.View, _ int) (string, []term.Line) {
	var rounds []guess.Round
	switch view := view.(type) {
	case guess.View:
		rounds = view.Rounds
	case guess.DuelView:
		mine := view.Players[max(view.Seat, 0)]
		rounds = []guess.Round{{Tries: mine.Tries, Secret: view.Secret, Solved: mine.Solved}}
	}
	var lines []term.Line
	for _, round := range slices.Backward(rounds) {
		lines = append(append(lines, reviewRound(round)...), nil)
	}
	return "The coach", lines
}

func reviewRound(round guess.Round) []term.Line {
	heading := term.Say(term.Dim, "Secret ").And(term.Accent, cmp.Or(round.Secret, "unknown")).And(term.Bad, "  ✗ not found")
	if round.Solved {
		heading[2] = term.Span{Style: term.Good, Text: "  ✓ " + phrase.Count(len(round.Tries), "try", "tries")}
	}
	lines := []term.Line{heading}
	advice := guess.Review(round.Tries)
	for i, try := range round.Tries {
		line := term.Say(term.Dim, fmt.Sprintf("%d. ", i+1))
		if try.Missed {
			lines = append(lines, line.And(term.Bad, "out of time"))
			continue
		}
		line = line.And(term.Bold, try.Guess+" "+try.Feedback.String())
		if advice == nil {
			lines = append(lines, line)
			continue
		}
		tip := advice[i]
		lines = append(lines, line.And(term.Plain, fmt.Sprintf("  %d → %d possible", tip.Before, tip.After)))
		if tip.Contradicts > 0 {
			lines = append(lines, term.Say(term.Warn, fmt.Sprintf("   try %d had ruled this guess out", tip.Contradicts)))
		}
		switch better := term.Say(term.Good, "   "+tip.Better); {
		case tip.Better == "":
		case tip.Before == 1:
			lines = append(lines, better.And(term.Dim, " was the only one left"))
		default:
			lines = append(lines, better.And(term.Dim, " would have told you more"))
		}
	}
	return lines
}
