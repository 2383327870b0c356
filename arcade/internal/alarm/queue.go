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

const (
	grid = 5 * time.Millisecond
	// Alarms ring in small batches, so that Go's run queue empties between two.
	// A batch that other work has held up is larger, to keep up leastASecond.
	leastBatch, leastASecond = 16, 20_000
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
	spare     []chan bool
	timer     *time.Timer
	ringing   bool
	lastBatch time.Time
}

// slot has the alarms of one step of the grid, of which the first few have rung.
type slot struct {
	at    time.Time
	bells []chan bool
	rung  int
}

// add returns the time of the slot that it puts a bell in.
func (q *Queue) add(bell chan bool, due time.Time) time.Time {
	// A date such as midnight has no monotonic reading, and would lose its place if the system's clock were set.
	now, rounding := time.Now(), OnGrid(due).Sub(due)
	due = now.Add(due.Sub(now))

	q.mu.Lock()
	defer q.mu.Unlock()
	i, _ := q.find(due)
	if i == len(q.slots) || q.slots[i].at.Sub(due) >= grid {
		q.slots, q.spare = slices.Insert(q.slots, i, slot{at: due.Add(rounding), bells: q.spare}), nil
		if i == 0 && !q.ringing {
			q.awaitFirstSlot()
		}
	}
	q.slots[i].bells = append(q.slots[i].bells, bell)
	return q.slots[i].at
}

// remove does nothing for a bell that has rung.
func (q *Queue) remove(bell chan bool, at time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	i, found := q.find(at)
	if !found {
		return
	}
	s := &q.slots[i]
	if place := slices.Index(s.bells[s.rung:], bell); place >= 0 {
		s.bells = slices.Delete(s.bells, s.rung+place, s.rung+place+1)
		q.dropIfDone(i)
	}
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

func (q *Queue) ring() {
	for q.ringBatch() {
		runtime.Gosched() // the sessions take their ticks, and keys are read
	}
}

// ringBatch rings some of the alarms that are due, and reports whether more are.
func (q *Queue) ringBatch() (more bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	for left := q.batchSize(now); left > 0 && q.dueBy(now); left-- {
		first := &q.slots[0]
		tell(first.bells[first.rung], true)
		first.rung++
		q.dropIfDone(0)
	}
	if q.lastBatch, q.ringing = now, q.dueBy(now); !q.ringing && len(q.slots) > 0 {
		q.awaitFirstSlot()
	}
	return q.ringing
}

func (q *Queue) batchSize(now time.Time) int {
	if !q.dueBy(now) {
		return 0
	}
	heldUp := min(now.Sub(q.lastBatch), now.Sub(q.slots[0].at))
	return leastBatch + int(heldUp/(time.Second/leastASecond))
}

func (q *Queue) dueBy(now time.Time) bool { return len(q.slots) > 0 && !q.slots[0].at.After(now) }
