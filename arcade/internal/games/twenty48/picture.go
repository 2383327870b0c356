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
	return rows, fmt.Sprintf("A top tile of %d, after %s", view.Board.Highest(), phrase.Count(view.Moves, "move", "moves"))
}
