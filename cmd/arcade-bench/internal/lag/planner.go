package lag

import (
	"image"
	"slices"
	"time"
)

// doubt is how long after a turn the screen may not show it yet: the longest
// round trip that the rules allow for, and a margin.
const doubt = 400 * time.Millisecond

// planner plays classic Snake. It moves its own snake by its own clock, and
// believes the screen whenever no turn of its own can still be on the way.
type planner struct {
	// position is the frame that the next move is chosen for.
	position
	// due is when that frame should show. It is zero until the snake has moved.
	due    time.Time
	turned time.Time
	// shown is the head in the last frame.
	shown image.Point
	// vacated has the cells that the tail is reckoned to have left since the
	// screen was believed, latest first. Food that was not seen in time keeps it on them.
	vacated []image.Point
}

func newPlanner(first frame) *planner {
	p := &planner{position: position{heading: left}, shown: first.head}
	p.believe(first)
	return p
}

// tick is the rule book's, at the score that the snake's length implies.
func (p *planner) tick() time.Duration {
	score := len(p.body) - 2
	return time.Duration(max(70, 170-2*score)) * time.Millisecond
}

// nextMove is when to call move: a little after the frame is due, since a clock
// cannot tell just when a frame arrives, and a key before it is for the cell before.
func (p *planner) nextMove() time.Time { return p.due.Add(p.tick() / 4) }

// move returns the key to press now, if any, and reckons one tick ahead.
func (p *planner) move(now time.Time) (key string) {
	if best := p.bestMove(); best != p.heading {
		p.heading, p.turned, key = best, now, keys[best]
	}
	p.due = p.due.Add(p.tick())
	switch head := p.body[0].Add(p.heading); {
	case !head.In(board): // There was no way out, and the screen will say so.
	case p.food != nil && head == *p.food:
		p.body, p.food = slices.Insert(p.body, 0, head), nil
	default:
		tail := len(p.body) - 1
		p.vacated = slices.Insert(p.vacated, 0, p.body[tail])
		p.body = slices.Insert(p.body[:tail], 0, head)
	}
	return key
}

func (p *planner) see(f frame) {
	step := f.head.Sub(p.shown)
	p.shown = f.head
	// A stale snake of another length has eaten other food than the real one.
	if len(f.body)+1 == len(p.body) {
		p.food = f.food
	}
	if f.at.Sub(p.turned) < doubt || !slices.Contains(directions, step) {
		return
	}
	switch {
	case p.due.IsZero():
		p.due = f.at
	case f.head == p.body[0]:
		p.keepTime(f.at.Sub(p.due))
	case f.head == p.body[1] && step == p.heading:
		// This frame is so late that its move has been made.
		p.keepTime(f.at.Sub(p.due) + p.tick())
		return
	default:
		p.due = f.at
	}
	p.heading = step
	p.believe(f)
}

// keepTime follows an early frame at once and a late one by degrees: a line
// can hold one frame up, but cannot hurry it.
func (p *planner) keepTime(late time.Duration) { p.due = p.due.Add(min(late, late/4)) }

// believe takes the snake from the screen, which does not show the order of its
// cells. Those that were reckoned keep their order, and the others are the newest.
func (p *planner) believe(f frame) {
	body, reckoned := slices.Clone(f.body), slices.Concat(p.body, p.vacated)
	slices.SortFunc(body, func(a, b image.Point) int {
		if order := slices.Index(reckoned, a) - slices.Index(reckoned, b); order != 0 {
			return order
		}
		return distance(a, f.head) - distance(b, f.head)
	})
	p.body, p.food, p.vacated = slices.Insert(body, 0, f.head), f.food, nil
}
