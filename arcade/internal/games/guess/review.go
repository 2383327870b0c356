package guess

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term/canvas"
	"example.com/arcade/arcade/internal/term/ui"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// review has the coach go through each secret, the last first.
func review(view engine.View, _ int) (string, []ui.Line) {
	var rounds []guess.Round
	switch view := view.(type) {
	case guess.View:
		rounds = view.Rounds
	case guess.DuelView:
		mine := view.Players[max(view.Seat, 0)]
		rounds = []guess.Round{{Tries: mine.Tries, Secret: view.Secret, Solved: mine.Solved}}
	}
	var lines []ui.Line
	for _, round := range slices.Backward(rounds) {
		lines = append(append(lines, reviewRound(round)...), nil)
	}
	return "The coach", lines
}

func reviewRound(round guess.Round) []ui.Line {
	heading := ui.Say(canvas.Dim, "Secret ").And(canvas.Accent, cmp.Or(round.Secret, "unknown")).And(canvas.Bad, "  ✗ not found")
	if round.Solved {
		heading[2] = ui.Span{Style: canvas.Good, Text: "  ✓ " + phrase.Count(len(round.Tries), "try", "tries")}
	}
	lines := []ui.Line{heading}
	advice := guess.Review(round.Tries)
	for i, try := range round.Tries {
		line := ui.Say(canvas.Dim, fmt.Sprintf("%d. ", i+1))
		if try.Missed {
			lines = append(lines, line.And(canvas.Bad, "out of time"))
			continue
		}
		line = line.And(canvas.Bold, try.Guess+" "+try.Feedback.String())
		if advice == nil {
			lines = append(lines, line)
			continue
		}
		tip := advice[i]
		lines = append(lines, line.And(canvas.Plain, fmt.Sprintf("  %d → %d possible", tip.Before, tip.After)))
		if tip.Contradicts > 0 {
			lines = append(lines, ui.Say(canvas.Warn, fmt.Sprintf("   try %d had ruled this guess out", tip.Contradicts)))
		}
		switch {
		case tip.Better == "":
		case tip.Before == 1:
			lines = append(lines, ui.Say(canvas.Dim, "   better: ").And(canvas.Good, tip.Better).And(canvas.Dim, ", the only one left"))
		default:
			lines = append(lines, ui.Say(canvas.Dim, "   better: ").And(canvas.Good, tip.Better).
				And(canvas.Dim, fmt.Sprintf(", leaves %s not %s", roughly(tip.BetterLeaves), roughly(tip.Leaves))))
		}
	}
	return lines
}

func roughly(average float64) string {
	if average < 10 {
		return fmt.Sprintf("%.1f", average)
	}
	return fmt.Sprintf("%.0f", average)
}
