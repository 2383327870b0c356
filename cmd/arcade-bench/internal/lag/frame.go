package lag

import (
	"image"
	"time"

	"github.com/charmbracelet/x/vt"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

// frame is what a player sees of a solo board, and when.
type frame struct {
	at time.Time
	// alive is false when no head shows: after a crash, or in a pause.
	alive, crashed bool
	head           image.Point
	// body is without the head, and in no useful order.
	body []image.Point
	// food is nil when none shows.
	food *image.Point
}

// readFrame reads the board, which is centred and has cells two columns wide.
func readFrame(screen *vt.Emulator, at time.Time) frame {
	const firstColumn, firstRow = (crowd.Columns - 2*side) / 2, (crowd.Rows - side) / 2
	f := frame{at: at}
	for y := range side {
		for x := range side {
			switch at := image.Pt(x, y); crowd.PieceAt(screen, firstColumn+2*x, firstRow+y) {
			case crowd.Head:
				f.alive, f.head = true, at
			case crowd.Body:
				f.body = append(f.body, at)
			case crowd.Food:
				f.food = &at
			case crowd.Crash:
				f.crashed = true
			}
		}
	}
	return f
}
