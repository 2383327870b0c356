package twenty48

import (
	_ "embed"
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twenty48"
)

var (
	//go:embed picture.html
	pictureHTML string
	//go:embed picture.css
	pictureCSS string
)

// pictured is a cell of the last board. Its Level picks its colour.
type pictured struct{ Value, Level int }

func picture(_ engine.View, last game.Frame) (_ any, caption string) {
	view := last.View.(twenty48.View)
	var rows [twenty48.Size][]pictured
	for i, values := range view.Board {
		for _, value := range values {
			rows[i] = append(rows[i], pictured{value, min(level(value), level(2*goal))})
		}
	}
	ended := map[twenty48.Cause]string{twenty48.Stuck: "Got stuck", twenty48.OutOfMoves: "Used every move", "": "Left"}[view.End]
	return rows, fmt.Sprintf("%s with a top tile of %d, after %s", ended, view.Board.Highest(), phrase.Count(view.Moves, "move", "moves"))
}
