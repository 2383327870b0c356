package twenty48

import (
	"slices"
	"strconv"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twenty48"
)

// progress leaves out runs that were given up before they scored.
func progress(ends []engine.View) game.Progress {
	var scores []float64
	var tops []int
	var total, longest int
	for _, end := range ends {
		if view, ok := end.(twenty48.View); ok && view.Score > 0 {
			scores, tops = append(scores, float64(view.Score)), append(tops, view.Board.Highest())
			total, longest = total+view.Score, max(longest, view.Moves)
		}
	}
	if len(scores) == 0 {
		return game.Progress{}
	}
	return game.Progress{
		Figures: []game.Figure{
			{Label: "Best tile", Value: strconv.Itoa(slices.Max(tops))},
			{Label: "Best score", Value: strconv.Itoa(int(slices.Max(scores)))},
			{Label: "Average score", Value: strconv.Itoa(total / len(scores))},
			{Label: "Most moves", Value: strconv.Itoa(longest)},
		},
		Charts: []game.Chart{topTiles(tops), {Title: "Scores", Values: scores}},
	}
}

// topTiles counts runs by their top tile. The first bar also has any that are too low for one of their own.
func topTiles(tops []int) game.Chart {
	const bars = 6
	best := slices.Max(tops)
	least := max(4, best>>(bars-1))
	chart := game.Chart{Title: "Top tiles"}
	for value := least; value <= best; value *= 2 {
		chart.Labels, chart.Values = append(chart.Labels, strconv.Itoa(value)), append(chart.Values, 0)
	}
	for _, top := range tops {
		chart.Values[max(0, level(top)-level(least))]++
	}
	if slices.Min(tops) < least {
		chart.Labels[0] = "<" + strconv.Itoa(2*least)
	}
	return chart
}
