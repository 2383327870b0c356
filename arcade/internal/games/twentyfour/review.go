package twentyfour

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// played is one hand of a run, with the viewer's attempts at it.
type played struct {
	hand     twentyfour.Hand
	attempts []twentyfour.Attempt
	// took is the time until the last of them.
	took time.Duration
}

func (p played) solved() bool {
	return len(p.attempts) > 0 && p.attempts[len(p.attempts)-1].Verdict == twentyfour.Right
}

func handsOf(view engine.View) []played {
	var hands []played
	var record []twentyfour.Attempt
	var took func(attempt int) time.Duration
	seat := engine.Seat(0)
	switch view := view.(type) {
	case twentyfour.View:
		record, took, hands = view.Record, view.Took, make([]played, view.Number)
		hands[view.Number-1].hand = view.Hand
	case twentyfour.DuelView:
		record, took, hands, seat = view.Record, view.Took, make([]played, view.Number), view.Seat
		if view.Number > 0 {
			hands[view.Number-1].hand = view.Hand
		}
	}
	for i, attempt := range record {
		hand := &hands[attempt.Number-1]
		hand.hand = attempt.Hand
		if attempt.Seat == seat {
			hand.attempts, hand.took = append(hand.attempts, attempt), took(i)
		}
	}
	return hands
}

// review lists every hand, the last first, with all its solutions; the coach
// goes through each one that was missed.
func review(view engine.View, width int) (string, []term.Line) {
	var lines []term.Line
	if _, solo := view.(twentyfour.View); solo && len(missedHands([]engine.View{view})) > 0 {
		lines = append(term.Paragraph(term.Accent, "Drill your misses: m in the lobby.", width), nil)
	}
	for i, played := range slices.Backward(handsOf(view)) {
		hand := played.hand
		lines = append(lines, slices.Concat(term.Say(term.Dim, fmt.Sprintf("%d. ", i+1)), smallCards(hand), term.Say(term.Dim, " "+hardness(hand))))
		for _, attempt := range played.attempts {
			lines = append(lines, attemptLine(attempt, played.took))
		}
		if !played.solved() {
			lines = append(lines, term.Say(term.Dim, "  The easiest way:"))
			for _, step := range twentyfour.Explain(hand) {
				lines = append(lines, term.Say(term.Bold, "    "+step))
			}
		}
		solutions := twentyfour.Solve(hand)
		lines = append(lines, term.Say(term.Dim, "  "+phrase.Count(len(solutions), "solution", "solutions")+":"))
		for _, row := range inColumns(solutions, width-4) {
			lines = append(lines, term.Say(term.Plain, "    "+row))
		}
		lines = append(lines, nil)
	}
	return "Hands and solutions", lines
}

// smallCards is a hand in one row, on a strip of felt.
func smallCards(hand twentyfour.Hand) term.Line {
	felt := term.Plain.On(term.Felt)
	line := term.Say(felt, " ")
	for i, value := range hand {
		ink := [...]term.Style{term.CardBlack, term.CardRed}[i%2]
		line = line.And(ink.On(term.Card).Heavy(), " "+twentyfour.CardName(value)+" ").And(felt, " ")
	}
	return line
}

// inColumns lines solutions up in rows of a width. The last is the longest.
func inColumns(solutions []string, width int) (rows []string) {
	const gap = 2
	column := len(solutions[len(solutions)-1]) + gap
	for chunk := range slices.Chunk(solutions, max(1, (width+gap)/column)) {
		var row strings.Builder
		for _, solution := range chunk {
			fmt.Fprintf(&row, "%-*s", column, solution)
		}
		rows = append(rows, strings.TrimSpace(row.String()))
	}
	return rows
}

func attemptLine(attempt twentyfour.Attempt, took time.Duration) term.Line {
	switch {
	case attempt.Verdict == twentyfour.Right:
		return term.Say(term.Good, "  ✓ right ").And(term.Plain, attempt.Answer).And(term.Dim, "  "+tenths(took))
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

var hardnesses = [...]string{"very easy", "easy", "middling", "hard", "very hard"}

// grade is an index of hardnesses.
func grade(hand twentyfour.Hand) int {
	return min(len(hardnesses)-1, int(twentyfour.Difficulty(hand)*float64(len(hardnesses))))
}

// hardness puts a hand's difficulty into words.
func hardness(hand twentyfour.Hand) string { return hardnesses[grade(hand)] }

// hardnessLine is hardness, after a meter.
func hardnessLine(hand twentyfour.Hand) term.Line {
	n := grade(hand)
	style := [...]term.Style{term.Good, term.Good, term.Gold, term.Warn, term.Bad}[n]
	return term.Say(style, strings.Repeat("●", n+1)).And(term.Dim, strings.Repeat("○", len(hardnesses)-1-n)+" "+hardness(hand))
}
