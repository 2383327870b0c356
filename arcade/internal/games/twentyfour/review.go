package twentyfour

import (
	"fmt"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// played is one hand of a run, with the viewer's attempts at it.
type played struct {
	hand     twentyfour.Hand
	attempts []twentyfour.Attempt
}

func (p played) solved() bool {
	return len(p.attempts) > 0 && p.attempts[len(p.attempts)-1].Verdict == twentyfour.Right
}

func handsOf(view engine.View) []played {
	var hands []played
	var record []twentyfour.Attempt
	seat := engine.Seat(0)
	switch view := view.(type) {
	case twentyfour.View:
		record, hands = view.Record, make([]played, view.Number)
		hands[view.Number-1].hand = view.Hand
	case twentyfour.DuelView:
		record, hands, seat = view.Record, make([]played, view.Number), view.Seat
		if view.Number > 0 {
			hands[view.Number-1].hand = view.Hand
		}
	}
	for _, attempt := range record {
		hand := &hands[attempt.Number-1]
		hand.hand = attempt.Hand
		if attempt.Seat == seat {
			hand.attempts = append(hand.attempts, attempt)
		}
	}
	return hands
}

// review lists every hand, the last first, with all its solutions; the coach
// goes through each one that was missed.
func review(view engine.View, width int) (string, []term.Line) {
	var lines []term.Line
	for i, played := range slices.Backward(handsOf(view)) {
		hand := played.hand
		lines = append(lines, term.Say(term.Dim, fmt.Sprintf("%d. ", i+1)).And(term.Accent, faces(hand)).And(term.Dim, "  "+hardness(hand)))
		for _, attempt := range played.attempts {
			lines = append(lines, attemptLine(attempt))
		}
		if !played.solved() {
			lines = append(lines, term.Say(term.Dim, "  The easiest way:"))
			for _, step := range twentyfour.Explain(hand) {
				lines = append(lines, term.Say(term.Bold, "    "+step))
			}
		}
		solutions := twentyfour.Solve(hand)
		lines = append(lines, term.Say(term.Dim, "  "+phrase.Count(len(solutions), "solution", "solutions")+":"))
		for _, row := range term.Wrap(strings.Join(solutions, "   "), width-4) {
			lines = append(lines, term.Say(term.Plain, "    "+row))
		}
		lines = append(lines, nil)
	}
	return "Hands and solutions", lines
}

func attemptLine(attempt twentyfour.Attempt) term.Line {
	switch {
	case attempt.Verdict == twentyfour.Right:
		return term.Say(term.Good, "  ✓ right ").And(term.Plain, attempt.Answer)
	case attempt.Verdict == twentyfour.Timeout:
		return term.Say(term.Bad, "  ✗ timeout")
	case attempt.Answer == "":
		return term.Say(term.Bad, "  ✗ wrong ").And(term.Plain, "skipped")
	}
	return term.Say(term.Bad, "  ✗ wrong ").And(term.Plain, attempt.Answer+" = "+attempt.Value)
}

// faces writes a hand as its cards show it.
func faces(hand twentyfour.Hand) string {
	names := make([]string, len(hand))
	for i, value := range hand {
		names[i] = twentyfour.CardName(value)
	}
	return strings.Join(names, " ")
}

// hardness puts a hand's difficulty into words.
func hardness(hand twentyfour.Hand) string {
	words := [...]string{"very easy", "easy", "middling", "hard", "very hard"}
	return words[min(len(words)-1, int(twentyfour.Difficulty(hand)*float64(len(words))))]
}
