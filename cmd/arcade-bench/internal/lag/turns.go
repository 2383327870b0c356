package lag

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

// lostAfter is how long a turn may take to show before it counts as lost.
const lostAfter = 1500 * time.Millisecond

// Turns is where a player's turns landed.
type Turns struct {
	// Late has the cells by which each turn was late. Less than 0 is early.
	Late []int64
	// Lost counts the turns that never showed.
	Lost int
	// Cut counts the runs that a crash or a pause ended before their last turn.
	Cut int
}

// Add counts another player's turns too.
func (t *Turns) Add(other Turns) {
	t.Late = append(t.Late, other.Late...)
	t.Lost += other.Lost
	t.Cut += other.Cut
}

// PlayTurns makes a number of turns at a speed in moves a second. It presses
// the moment that it sees the head on the turning cell.
func PlayTurns(ctx context.Context, host crowd.Host, speed, count int) (Turns, error) {
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	game, first, err := startSolo(ctx, host, fmt.Sprintf("snake --mode wrap --speed %d", speed))
	if err != nil {
		return Turns{}, err
	}
	script := newTurner(first.head)
	for script.Cut == 0 && len(script.Late)+script.Lost < count {
		f, err := game.next(nil)
		if err != nil {
			return Turns{}, err
		}
		if key := script.see(f); key != "" {
			if err := game.press(key); err != nil {
				return Turns{}, err
			}
		}
	}
	return script.Turns, nil
}

// turner climbs a staircase, left and up, on which a snake cannot meet itself.
type turner struct {
	Turns
	heading image.Point
	// The turning cell is stretch cells on from start.
	start   image.Point
	stretch int

	// last is nil when no turn is still to be judged.
	last    *turn
	pressed time.Time
	shown   bool
}

func newTurner(head image.Point) *turner {
	t := &turner{heading: left}
	t.aimFrom(head)
	return t
}

// aimFrom varies the stretch, so that the turns fall into no rhythm with the server's probes.
func (t *turner) aimFrom(head image.Point) { t.start, t.stretch = head, 2+rand.N(3) }

// see returns the key to press, if any.
func (t *turner) see(f frame) string {
	switch {
	case !f.alive:
		if t.Cut++; t.last != nil {
			t.judge(nil)
		}
	case t.last != nil && !t.shown:
		if _, t.shown = t.last.landing(f.head); t.shown {
			t.aimFrom(f.head)
		} else if f.at.Sub(t.pressed) > lostAfter {
			t.heading = t.last.from
			t.judge(nil)
			t.aimFrom(f.head)
		}
	case along(f.head.Sub(t.start), t.heading) >= t.stretch:
		// Judging only now catches a server that corrects a turn twice.
		if t.last != nil {
			t.judge(&f.head)
		}
		t.last, t.pressed, t.shown = &turn{meant: f.head, from: t.heading}, f.at, false
		t.heading = image.Pt(t.heading.Y, t.heading.X)
		return keys[t.heading]
	}
	return ""
}

// judge counts the last turn by where the head is now, or without one as lost.
func (t *turner) judge(head *image.Point) {
	last := t.last
	t.last = nil
	if head != nil {
		if late, turned := last.landing(*head); turned {
			t.Late = append(t.Late, int64(late))
			return
		}
	}
	t.Lost++
}
