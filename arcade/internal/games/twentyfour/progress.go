package twentyfour

import (
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

// solveTimes has the time that each solved hand took, in order.
func solveTimes(view twentyfour.View) (times []time.Duration) {
	for i, attempt := range view.Record {
		if attempt.Verdict == twentyfour.Right {
			times = append(times, view.Took(i))
		}
	}
	return times
}

func median(times []time.Duration) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// progress has a bar for each run. Practice is left out, because it has hints and no hurry.
func progress(ends []engine.View) (p game.Progress) {
	speed := game.Chart{Title: "Typical solve time, by run", Unit: "s"}
	accuracy := game.Chart{Title: "Accuracy, by run", Unit: "%"}
	var all []time.Duration
	attempts, longest := 0, 0
	for _, end := range ends {
		view, _ := end.(twentyfour.View)
		if len(view.Record) == 0 || view.Mode == twentyfour.Practice {
			continue
		}
		times := solveTimes(view)
		all, attempts = append(all, times...), attempts+len(view.Record)
		accuracy.Values = append(accuracy.Values, percent(len(times), len(view.Record)))
		if len(times) > 0 {
			speed.Values = append(speed.Values, math.Round(median(times).Seconds()*10)/10)
		}
		for i := range view.Record {
			longest = max(longest, streak(view.Record[:i+1]))
		}
	}
	if len(all) == 0 {
		return p
	}
	return game.Progress{
		Figures: []game.Figure{
			{Label: "Typical solve", Value: tenths(median(all))},
			{Label: "Fastest solve", Value: tenths(slices.Min(all))},
			{Label: "Accuracy", Value: fmt.Sprintf("%.0f%%", percent(len(all), attempts))},
			{Label: "Longest streak", Value: fmt.Sprint(longest)},
		},
		Charts: []game.Chart{speed, accuracy},
	}
}

func percent(part, whole int) float64 { return math.Round(100 * float64(part) / float64(whole)) }
