package guess

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// share sums a daily up by its feedback, which gives no digit away.
func share(view engine.View) string {
	solo, _ := view.(guess.View)
	round := solo.Rounds[0]
	if len(round.Tries) == 0 {
		return "not found"
	}
	words := "not found in " + countTries(round.Tries)
	if round.Solved {
		words = "found in " + countTries(round.Tries)
	}
	clues := make([]string, len(round.Tries))
	for i, try := range round.Tries {
		clues[i] = try.Feedback.String()
	}
	return words + " (" + strings.Join(clues, " ") + ")"
}

// squares has a row for each try. It has no slots, which would be read by position.
func squares(view engine.View) []string {
	solo, _ := view.(guess.View)
	round := solo.Rounds[0]
	rows := []string{fmt.Sprintf("X/%d", solo.MaxTries)}
	if round.Solved {
		rows[0] = fmt.Sprintf("%d/%d", len(round.Tries), solo.MaxTries)
	}
	for _, try := range round.Tries {
		rows = append(rows, try.Feedback.String()+" "+cmp.Or(strings.Repeat("🟨", try.B)+strings.Repeat("🟩", try.A), "⬛"))
	}
	return rows
}
