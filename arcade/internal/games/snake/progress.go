package snake

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// share sums a daily up.
func share(view engine.View) string {
	solo, _ := view.(snake.View)
	return fmt.Sprintf("%d eaten in %d moves", solo.Score, solo.Ticks)
}

// squares draws the snake, a square for every five that it ate, and what stopped it.
func squares(view engine.View) []string {
	const perSquare, most = 5, 9
	solo, _ := view.(snake.View)
	last := "🟥"
	if solo.End == "" || solo.End == snake.Full {
		last = "⬜"
	}
	return []string{fmt.Sprintf("%d eaten", solo.Score), strings.Repeat("🟩", min(most, (solo.Score+perSquare-1)/perSquare)) + last}
}

func progress(ends []engine.View) game.Progress {
	lengths := game.Chart{Title: "Length of each snake"}
	causes := game.Chart{Title: "How they ended", Labels: []string{"a wall", "itself", "no crash"}, Values: make([]float64, 3)}
	longest, eaten, moves := 0, 0, 0
	for _, end := range ends {
		solo, _ := end.(snake.View)
		longest, eaten, moves = max(longest, len(solo.Body)), eaten+solo.Score, moves+solo.Ticks
		lengths.Values = append(lengths.Values, float64(len(solo.Body)))
		switch solo.End {
		case snake.HitWall:
			causes.Values[0]++
		case snake.HitSelf:
			causes.Values[1]++
		default:
			causes.Values[2]++
		}
	}
	figures := []game.Figure{{Label: "Longest snake", Value: fmt.Sprint(longest)}, {Label: "Food eaten", Value: fmt.Sprint(eaten)}}
	if eaten > 0 {
		figures = append(figures, game.Figure{Label: "Moves a meal", Value: fmt.Sprint((moves + eaten/2) / eaten)})
	}
	return game.Progress{Figures: figures, Charts: []game.Chart{lengths, causes}}
}
