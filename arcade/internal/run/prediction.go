package run

import (
	"slices"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
)

// prediction is a ticked game as its player is shown it: the final game, and
// then the ticks that a turn which is still on its way could change.
type prediction struct {
	def      *game.Definition
	game     engine.Game
	steering game.Steering
	steps    []step
	// lastSeen keeps turns in their order when the round trip changes.
	lastSeen time.Time
}

// step is one tick. Ticks go on after a predicted end, with no view, so that a
// turn which undoes it leaves the game as far on as the player's own rhythm.
type step struct {
	at    time.Time
	move  engine.Move
	view  engine.View
	ghost *game.Ghost
}

func (s step) ends() bool { return s.view != nil && s.view.Standing().Over }

func newPrediction(def *game.Definition, final engine.Game) *prediction {
	return &prediction{def: def, game: def.Copy(final), steering: def.Steering()}
}

// clock is the length of the next tick.
func (p *prediction) clock() time.Duration {
	if clock := p.game.Clock(); clock > 0 || len(p.steps) == 0 {
		return clock
	}
	return p.steps[len(p.steps)-1].move.Wait
}

func (p *prediction) tick(at time.Time, ghost *game.Ghost) error {
	next := step{at: at, move: engine.Move{Wait: p.clock()}, ghost: ghost}
	if last := len(p.steps) - 1; last < 0 || p.steps[last].view != nil && !p.steps[last].ends() {
		next.move.Text = p.steering.Next()
		if err := p.game.Apply(next.move); err != nil {
			return err
		}
		next.view = p.game.View()
	}
	p.steps = append(p.steps, next)
	return nil
}

// shown is the latest view short of the end, which is shown only once it is final; nil if there is none.
func (p *prediction) shown() engine.View {
	for _, s := range slices.Backward(p.steps) {
		if s.view != nil && !s.ends() {
			return s.view
		}
	}
	return nil
}

// end is the index of the step that ends the game, or -1.
func (p *prediction) end() int {
	if p.game.Clock() > 0 {
		return -1
	}
	return slices.IndexFunc(p.steps, step.ends)
}

// until counts the steps up to a moment.
func (p *prediction) until(moment time.Time) (n int) {
	for n < len(p.steps) && !p.steps[n].at.After(moment) {
		n++
	}
	return n
}

// seenAt counts the steps that a player had seen, who pressed a key on what was sent at a moment.
func (p *prediction) seenAt(moment time.Time) int {
	if moment.After(p.lastSeen) {
		p.lastSeen = moment
	}
	return p.until(p.lastSeen)
}

// turn queues a move as if it had come after the first few steps, and plays the
// rest again. If they change, it returns the views from the corner on.
func (p *prediction) turn(final engine.Game, seen int, move string) (passed []engine.View, err error) {
	before, queued := slices.Clone(p.steps[seen:]), []string{}
	if len(before) > 0 {
		// What those steps took from the queue was in it at the time.
		for _, s := range before {
			queued = append(queued, s.move.Text)
		}
		for waiting := p.steering.Next(); waiting != ""; waiting = p.steering.Next() {
			queued = append(queued, waiting)
		}
		p.game, p.steps = p.def.Copy(final), p.steps[:seen]
		for _, s := range p.steps {
			if err := p.game.Apply(s.move); err != nil {
				return nil, err
			}
		}
	}
	view := p.game.View()
	for _, text := range append(queued, move) {
		p.steering.Queue(view, text)
	}
	for _, old := range before {
		if err := p.tick(old.at, old.ghost); err != nil {
			return nil, err
		}
		again := p.steps[len(p.steps)-1]
		if view != nil && (passed != nil || again.move.Text != old.move.Text) {
			passed = append(passed, view)
		}
		view = again.view
	}
	return passed, nil
}
