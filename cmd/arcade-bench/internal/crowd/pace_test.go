package crowd

import (
	"testing"
	"time"
)

func TestTheWorstGapsAreFoundWhereverTheyFall(t *testing.T) {
	const tick, hitch = 100 * time.Millisecond, 300 * time.Millisecond
	p := pace{start: time.Unix(0, 0)}
	for frame := range 2000 {
		gap := tick
		// Three in a hundred are late in the second second, and six in the tenth.
		if frame >= 100 && frame < 103 {
			gap = 2 * hitch
		} else if frame >= 900 && frame < 906 {
			gap = hitch
		}
		p.add(p.start.Add(time.Duration(frame)*10*time.Millisecond), gap)
	}
	for _, c := range []struct {
		from   time.Duration
		length int
		want   time.Duration
	}{{0, 1, 2 * hitch}, {0, 5, hitch}, {1500 * time.Millisecond, 1, hitch}, {10 * time.Second, 5, tick}, {time.Minute, 5, 0}} {
		if got := p.worst(p.start.Add(c.from), c.length); got != c.want {
			t.Errorf("the worst %d s from %v on had %v, want %v", c.length, c.from, got, c.want)
		}
	}
}
