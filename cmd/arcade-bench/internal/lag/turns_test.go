package lag

import (
	"image"
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

func TestLanding(t *testing.T) {
	pt := image.Pt
	for _, c := range []struct {
		name   string
		turn   turn
		head   image.Point
		late   int
		turned bool
	}{
		{"still on the cell", turn{pt(10, 10), left}, pt(10, 10), 0, false},
		{"still going straight on", turn{pt(10, 10), left}, pt(6, 10), 0, false},
		{"straight on over the edge", turn{pt(1, 10), left}, pt(18, 10), 0, false},
		{"on the cell meant", turn{pt(10, 10), left}, pt(10, 9), 0, true},
		{"on it, and seen only after a jump", turn{pt(10, 10), left}, pt(10, 5), 0, true},
		{"two late", turn{pt(10, 10), left}, pt(8, 9), 2, true},
		{"one early", turn{pt(10, 10), left}, pt(11, 7), -1, true},
		{"late over the edge", turn{pt(1, 0), left}, pt(17, 19), 4, true},
		{"early over the edge", turn{pt(5, 19), up}, pt(3, 0), -1, true},
		{"late going down", turn{pt(5, 19), down}, pt(6, 1), 2, true},
		{"late going right", turn{pt(5, 5), right}, pt(8, 6), 3, true},
	} {
		if late, turned := c.turn.landing(c.head); late != c.late || turned != c.turned {
			t.Errorf("%s: %d late and turned is %v, want %d and %v", c.name, late, turned, c.late, c.turned)
		}
	}
}

// climb plays 100 ticks. A key shows after some ticks, on a cell that is some late.
func climb(showsAfter, late int) Turns {
	head, heading := image.Pt(10, 10), left
	script := newTurner(head)
	var corner image.Point
	pressed := -1
	for tick := range 100 {
		head = head.Add(heading)
		if pressed >= 0 && tick == pressed+showsAfter {
			corner = corner.Add(heading.Mul(late))
			heading = image.Pt(heading.Y, heading.X)
			head = corner.Add(heading.Mul(showsAfter - late))
		}
		if script.see(frame{alive: true, head: head.Mod(board), at: time.UnixMilli(int64(100 * tick))}) != "" {
			corner, pressed = head, tick
		}
	}
	return script.Turns
}

func TestTheScriptFindsWhereItsTurnsLanded(t *testing.T) {
	for name, c := range map[string]struct{ showsAfter, late int }{
		"no lag":               {1, 0},
		"lag, left alone":      {5, 4},
		"lag, put right":       {5, 0},
		"lag, put back by two": {5, -2},
	} {
		got := climb(c.showsAfter, c.late)
		if len(got.Late) < 10 || got.Lost > 0 || !slices.Equal(slices.Compact(got.Late), []int64{int64(c.late)}) {
			t.Errorf("%s: got %+v, want every turn %d late", name, got, c.late)
		}
	}
}

func TestATurnThatNeverShowsIsLost(t *testing.T) {
	if got := climb(1000, 0); len(got.Late) > 0 || got.Lost < 4 {
		t.Errorf("got %+v", got)
	}
	script := newTurner(image.Pt(10, 10))
	script.see(frame{alive: true, head: image.Pt(5, 10)})
	if script.see(frame{}); script.Lost != 1 || script.Cut != 1 {
		t.Errorf("a pause after a key gave %+v", script.Turns)
	}
}
