package guess

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// progress counts the secrets that were found or missed. One that was given up
// is neither, and custom games are too unlike the rest to be counted.
func progress(ends []engine.View) game.Progress {
	spread := game.Chart{Title: "Tries to find a secret", Values: make([]float64, usualTries+1)}
	for tries := range usualTries {
		spread.Labels = append(spread.Labels, strconv.Itoa(tries+1))
	}
	spread.Labels = append(spread.Labels, "miss")

	var found []float64
	var total, missed, streak, longest int
	for _, end := range ends {
		view, solo := end.(guess.View)
		if !solo || view.Mode == guess.Custom {
			continue
		}
		for _, round := range view.Rounds {
			switch tries := len(round.Tries); {
			case round.Solved:
				found, total, streak = append(found, float64(tries)), total+tries, streak+1
				longest = max(longest, streak)
				spread.Values[tries-1]++
			case tries == view.MaxTries:
				missed, streak = missed+1, 0
				spread.Values[usualTries]++
			}
		}
	}
	if len(found)+missed == 0 {
		return game.Progress{}
	}
	summary := game.Progress{
		Figures: []game.Figure{{Label: "Secrets found", Value: fmt.Sprintf("%d of %d", len(found), len(found)+missed)}},
		Charts:  []game.Chart{spread},
	}
	if len(found) > 0 {
		summary.Figures = append(summary.Figures,
			game.Figure{Label: "Average tries", Value: fmt.Sprintf("%.1f", float64(total)/float64(len(found)))},
			game.Figure{Label: "Quickest find", Value: phrase.Count(int(slices.Min(found)), "try", "tries")},
			game.Figure{Label: "Most in a row", Value: strconv.Itoa(longest)})
		summary.Charts = append(summary.Charts, game.Chart{Title: "Tries for each secret", Values: found})
	}
	return summary
}
