package twenty48

import (
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twenty48"
)

// review keeps the last board in sight beside the score.
func review(last engine.View, width int) (title string, lines []term.Line) {
	tileWidth := width/twenty48.Size - 1
	centred := func(text string) string {
		spare := max(0, tileWidth-term.Width(text))
		return strings.Repeat(" ", (spare+1)/2) + text + strings.Repeat(" ", spare/2)
	}
	for _, values := range last.(twenty48.View).Board {
		var edge, middle term.Line
		for _, value := range values {
			fill, text := term.Dim.On(term.Raised), "·"
			if value != 0 {
				fill, _ = shade(value)
				text = strconv.Itoa(value)
			}
			edge = edge.And(fill, centred("")).And(term.Plain, " ")
			middle = middle.And(fill, centred(text)).And(term.Plain, " ")
		}
		lines = append(lines, nil, edge, middle, edge)
	}
	return "The last board", lines[1:]
}
