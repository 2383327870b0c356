package guess

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// review has the coach go through each secret, the last first.
func review(view engine.View, width int) (string, []term.Line) {
	var rounds []guess.Round
	var maxTries int
	switch view := view.(type) {
	case guess.View:
		rounds, maxTries = view.Rounds, view.MaxTries
	case guess.DuelView:
		mine := view.Players[max(view.Seat, 0)]
		rounds, maxTries = []guess.Round{{Tries: mine.Tries, Secret: view.Secret, Solved: mine.Solved}}, view.MaxTries
	}
	var lines []term.Line
	for _, round := range slices.Backward(rounds) {
		lines = append(append(lines, reviewRound(round, maxTries, width)...), nil)
	}
	return "The coach", lines
}

func reviewRound(round guess.Round, maxTries, width int) []term.Line {
	const indent = "   "
	heading := term.Say(term.Dim, "Secret ").And(term.Accent, cmp.Or(round.Secret, "unknown")).And(term.Bad, "  ✗ not found")
	if round.Solved {
		heading[2] = term.Span{Style: term.Good, Text: "  ✓ " + countTries(round.Tries)}
	}
	lines := []term.Line{heading}
	say := func(style term.Style, text string) {
		for _, line := range term.Wrap(text, width-len(indent)) {
			if line != "" {
				lines = append(lines, term.Say(style, indent+line))
			}
		}
	}
	said := remarks(round.Tries, maxTries)
	for i, try := range round.Tries {
		line := term.Say(term.Dim, fmt.Sprintf("%-3s", fmt.Sprint(i+1, ".")))
		if try.Missed {
			lines = append(lines, line.And(term.Bad, "out of time"))
			continue
		}
		if said != nil {
			lines = append(lines, nil)
		}
		lines = append(lines, append(line.And(term.Bold, try.Guess+" "), codeLine(try.Feedback)...))
		if said == nil {
			continue
		}
		if said[i].praises {
			say(term.Good, said[i].verdict)
			say(term.Plain, said[i].detail)
		} else {
			say(term.Plain, said[i].verdict+" "+said[i].detail)
		}
	}
	return lines
}
