package twenty48

import (
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twenty48"
)

func share(last engine.View) string {
	view := last.(twenty48.View)
	return fmt.Sprintf("%s in %s, top tile %d", phrase.Count(view.Score, "point", "points"), phrase.Count(view.Moves, "move", "moves"), view.Board.Highest())
}

// squares has one for each doubling up to the top tile, out of the eight that a daily has the moves for.
func squares(last engine.View) []string {
	const inReach = 8
	view, ladder := last.(twenty48.View), []rune("⬜🟨🟨🟧🟧🟥🟥🟪🟦🟩")
	climbed := min(level(view.Board.Highest())+1, len(ladder))
	return []string{
		fmt.Sprintf("%s, top tile %d", phrase.Count(view.Score, "point", "points"), view.Board.Highest()),
		string(ladder[:climbed]) + strings.Repeat("⬛", max(0, inReach-climbed)),
	}
}
