// Package alarm wakes sessions for their ticks, in the order in which those are
// due. Go's own timers keep no order on a busy core: what overflows its run queue
// waits until the rush is over, and those players' games stand still.
package alarm

import (
	"runtime"
	"slices"
	"sync"
	"time"
)

// BehindAfter is how late a tick must be to show that the server is behind.
const BehindAfter = 12 * time.Millisecond

const (
	grid = 5 * time.Millisecond
	// Alarms ring in batches, so that Go's run queue empties between two. Smaller
	// batches cost more CPU, because fewer frames are written together.
	leastBatch = 64
	// tickTime is about what serving an alarm takes. So that games get their share,
	// a batch grows by one alarm for each tickTime that other work held the core.
	tickTime = 50 * time.Microsecond
)

// OnGrid is when an alarm that is due rings. Rounding up lets a busy server
// wake once for many games; none drifts, since deadlines are kept unrounded.
func OnGrid(due time.Time) time.Time {
	return due.Add((grid - time.Duration(due.UnixNano())%grid) % grid)
}

// Queue has the alarms that are set. Its zero value is ready, and safe for concurrent use.
type Queue struct {
	mu sync.Mutex
	// slots are in order of time, and each has a bell that has not rung.
	slots []slot
	// spare is the storage of the last slot to be removed.
	spare   []chan bool
	timer   *time.Timer
	ringing bool
	// served is when the last batch would end, at tickTime each.
	served time.Time
	// waking counts the sessions of that batch that have yet to wake.
	waking sync.WaitGroup
}

// slot has the alarms of one step of the grid, of which the first few have rung.
type slot struct {
	at    time.Time
	bells []chan bool
	rung  int
}

// add reports false for an alarm that has been stopped.
func (q *Queue) add(a *Alarm) bool {
	// A date such as midnight has no monotonic reading, and would lose its place if the system's clock were set.
	now, rounding := time.Now(), OnGrid(a.due).Sub(a.due)
	due := now.Add(a.due.Sub(now))

	q.mu.Lock()
	defer q.mu.Unlock()
	if a.stopped {
		return false
	}
	i, _ := q.find(due)
	if i == len(q.slots) || q.slots[i].at.Sub(due) >= grid {
		q.slots, q.spare = slices.Insert(q.slots, i, slot{at: due.Add(rounding), bells: q.spare}), nil
		if i == 0 && !q.ringing {
			q.awaitFirstSlot()
		}
	}
	q.slots[i].bells, a.slot = append(q.slots[i].bells, a.bell), q.slots[i].at
	return true
}

// remove stops an alarm, and reports whether it was waiting to ring.
func (q *Queue) remove(a *Alarm) (waiting bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	a.stopped = true
	i, found := q.find(a.slot)
	if !found {
		return false
	}
	s := &q.slots[i]
	place := slices.Index(s.bells[s.rung:], a.bell)
	if place >= 0 {
		s.bells = slices.Delete(s.bells, s.rung+place, s.rung+place+1)
		q.dropIfDone(i)
	}
	return place >= 0
}

// find returns the first slot that is not before a time.
func (q *Queue) find(at time.Time) (i int, exact bool) {
	return slices.BinarySearchFunc(q.slots, at, func(s slot, at time.Time) int { return s.at.Compare(at) })
}

func (q *Queue) dropIfDone(i int) {
	if s := q.slots[i]; s.rung == len(s.bells) {
		clear(s.bells)
		q.slots, q.spare = slices.Delete(q.slots, i, i+1), s.bells[:0]
	}
}

func (q *Queue) awaitFirstSlot() {
	if wait := time.Until(q.slots[0].at); q.timer == nil {
		q.timer = time.AfterFunc(wait, q.ring)
	} else {
		q.timer.Reset(wait)
	}
}

// ring yields only while ticks are behind. Yielding puts it after any clients
// that flood the server, whereas the timer's goroutine runs before them.
func (q *Queue) ring() {
	if !q.startRinging() {
		return
	}
	q.waking.Wait()
	for q.ringBatch() {
		q.waking.Wait()
		runtime.Gosched() // keys are read
	}
}

// startRinging reports false if another goroutine is ringing.
func (q *Queue) startRinging() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	already := q.ringing
	q.ringing = true
	return !already
}

// ringBatch rings the oldest of the alarms that are due. Unless ticks are behind, it leaves the next to the timer.
func (q *Queue) ringBatch() (behind bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	now, rung := time.Now(), 0
	for size := q.batchSize(now); rung < size && q.dueBy(now); rung++ {
		first := &q.slots[0]
		q.waking.Add(1)
		first.bells[first.rung] <- true
		first.rung++
		q.dropIfDone(0)
	}
	q.served = now.Add(time.Duration(rung) * tickTime)
	// A batch that had to grow shows that ticks are behind, even if it leaves none due.
	q.ringing = q.dueBy(now) || rung > leastBatch
	if !q.ringing && len(q.slots) > 0 {
		q.awaitFirstSlot()
	}
	return q.ringing
}

func (q *Queue) batchSize(now time.Time) int {
	if !q.dueBy(now) {
		return 0
	}
	heldUp := max(0, min(now.Sub(q.served), now.Sub(q.slots[0].at)))
	return leastBatch + int(heldUp/tickTime)
}

func (q *Queue) dueBy(now time.Time) bool { return len(q.slots) > 0 && !q.slots[0].at.After(now) }
