package snake

import (
	"time"

	"example.com/arcade/engine"
)

// A snake waits in front of a crash for a turn that may still be on its way.
// A client can fake a slow line, so the wait is short and the reserve small.
const (
	leastAllowance = 30 * time.Millisecond
	mostAllowance  = 350 * time.Millisecond

	fullReserve   = time.Second
	refillPerTick = sharedTick / 20
)

// wait is one snake's account of its waiting. The zero value has a full reserve.
type wait struct {
	// before is the crash that the snake stood in front of on the last tick.
	// It is empty if the snake moved, or only stood behind a waiting tail.
	before Cause
	// stood is the time charged since the snake last moved.
	stood time.Duration
	// spent is what the reserve lacks.
	spent time.Duration
}

func (w *wait) possible(allowance time.Duration) bool {
	return allowance >= leastAllowance && w.stood < allowance && fullReserve-w.spent >= sharedTick
}

func (w *wait) stand(before Cause) {
	if w.before = before; before != "" {
		w.stood += sharedTick
		w.spent += sharedTick
	}
}

func (w *wait) move() { *w = wait{spent: max(0, w.spent-refillPerTick)} }

// tooLate judges a turn by the time since the tick of the crash. The snake
// stands for whole ticks, but that must not round its allowance up.
func (w *wait) tooLate(allowance, sinceTick time.Duration) bool {
	untilTick := w.stood - sharedTick // the last tick was charged in advance
	return w.before != "" && sinceTick > allowance-untilTick
}

// mayWait finds the snakes that could wait on the next tick.
func (p *pit) mayWait(allowances []time.Duration) (may seatSet) {
	for i := range p.snakes {
		may[i] = p.snakes[i].wait.possible(allowances[i])
	}
	return may
}

// waiting finds the snakes that stand in front of a crash.
func (p *pit) waiting() (waiting seatSet) {
	for i := range p.snakes {
		waiting[i] = p.snakes[i].waiting()
	}
	return waiting
}

// findWaits marks those who wait instead of crashing, and those behind them.
func (p *pit) findWaits(fates []fate, may seatSet) {
	for i := range fates {
		if seat := engine.Seat(i); fates[i].crash != "" && may[i] && !drawsWithDoomed(seat, fates, may) {
			p.hold(seat, fates)
		}
	}
}

// drawsWithDoomed reports whether a snake meets one that cannot wait. To wait would be to win a draw.
func drawsWithDoomed(seat engine.Seat, fates []fate, may seatSet) bool {
	for i := range fates {
		if !may[i] && meet(seat, engine.Seat(i), fates) {
			return true
		}
	}
	return false
}

// meet reports whether two snakes enter one cell, or each hits the other.
func meet(seat, other engine.Seat, fates []fate) bool {
	mine, theirs := &fates[seat], &fates[other]
	sameCell := mine.headOn && theirs.headOn && mine.next == theirs.next
	return sameCell || mine.crash != "" && theirs.crash != "" && mine.killer == other && theirs.killer == seat
}

// hold makes a snake wait, and with it the line of those who were about to
// follow its tail. A follower that crashes anyway is not saved by that.
func (p *pit) hold(seat engine.Seat, fates []fate) {
	fates[seat].waits = true
	tail := p.snakes[seat].body.tail()
	for i := range fates {
		if f := &fates[i]; f.playing && f.next == tail && f.crash == "" && !f.waits {
			p.hold(engine.Seat(i), fates)
		}
	}
}
