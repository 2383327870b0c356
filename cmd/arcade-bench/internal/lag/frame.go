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
			cell := screen.CellAt(firstColumn+2*x, firstRow+y)
			if cell == nil {
				continue
			}
			switch cell.Content {
			case "█":
				f.alive, f.head = true, image.Pt(x, y)
			case "▓":
				f.body = append(f.body, image.Pt(x, y))
			case "(":
				f.food = new(image.Pt(x, y))
			case ">":
				f.crashed = true
			}
		}
	}
	return f
}
