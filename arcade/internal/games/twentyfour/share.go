package twentyfour

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// quickAnswer earns a green square.
const quickAnswer = 15 * time.Second

// share sums a daily up in words.
func share(view engine.View) string {
	solo, _ := view.(twentyfour.View)
	text := fmt.Sprintf("%d of %d solved", solo.Score, solo.Hands)
	if times := solveTimes(solo); len(times) > 0 {
		text += ", fastest " + phrase.Count(max(1, phrase.Seconds(slices.Min(times))), "second", "seconds")
	}
	return text
}

// squares has one for each hand of a daily: green if it was solved quickly, yellow if
// slowly, orange after a timeout, red if it was missed, and white if it was never tried.
func squares(view engine.View) []string {
	solo, _ := view.(twentyfour.View)
	marks := make([]string, max(solo.Hands, solo.Number))
	for i := range marks {
		marks[i] = "⬜"
	}
	for i, attempt := range solo.Record {
		switch mark := &marks[attempt.Number-1]; {
		case attempt.Verdict != twentyfour.Right:
			*mark = "🟥"
		case i > 0 && solo.Record[i-1].Number == attempt.Number:
			*mark = "🟧"
		case solo.Took(i) > quickAnswer:
			*mark = "🟨"
		default:
			*mark = "🟩"
		}
	}
	return []string{fmt.Sprintf("%d/%d", solo.Score, solo.Hands), strings.Join(marks, "")}
}
