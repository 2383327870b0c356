package lag

import (
	"image"
	"strings"
	"testing"
)

// drawn reads the board's top left corner. The snake is a, b, c from its head
// on, its rival A, B, C, and the food *.
func drawn(picture string) (p position) {
	cells := map[rune]image.Point{}
	for y, row := range strings.Fields(picture) {
		for x, mark := range row {
			cells[mark] = image.Pt(x, y)
		}
	}
	body := func(mark rune) (found []image.Point) {
		for ; strings.ContainsRune(picture, mark); mark++ {
			found = append(found, cells[mark])
		}
		return found
	}
	if food, ok := cells['*']; ok {
		p.food = &food
	}
	p.body, p.rival = body('a'), body('A')
	p.heading = p.body[0].Sub(p.body[1])
	return p
}

func TestBestMove(t *testing.T) {
	for _, c := range []struct {
		name, picture string
		want          image.Point
	}{
		{"straight on while that is as short", "*.... ...ab", left},
		{"toward the food", "...*. ...ab", up},
		{"straight on without food", "..... ...ab", left},
		{"off the wall", "ab", down},
		{"not into a pocket, even for food", "*a...... cb...... defghijk", right},
		{"not where the rival may go", "..... *.ab. .A... .B...", up},
	} {
		if got := drawn(c.picture).bestMove(); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
