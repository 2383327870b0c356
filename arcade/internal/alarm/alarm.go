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
	// Alarms ring in batches, which are small so that Go's run queue empties between
	// them. Each is one larger for every timeAnAlarm that it had to wait, so that
	// other work, however much, cannot hold the games back.
	leastBatch  = 16
	timeAnAlarm = 50 * time.Microsecond
)

// OnGrid is when an alarm that is due rings. Rounding up lets a busy server
// wake once for many games; none drifts, since deadlines are kept unrounded.
func OnGrid(due time.Time) time.Time {
	return due.Add((grid - time.Duration(due.UnixNano())%grid) % grid)
}

// Alarm receives a value when it rings.
type Alarm chan struct{}

// New makes an alarm, which can be set again each time that it has rung.
func New() Alarm { return make(Alarm, 1) }

// Queue has the alarms that are set. Its zero value is ready, and safe for concurrent use.
type Queue struct {
	mu sync.Mutex
	// slots are in order of time, and none is empty.
	slots []slot
	// spare is the storage of the last slot to ring.
	spare   []Alarm
	timer   *time.Timer
	ringing bool
	// lastBatch is when alarms last rang.
	lastBatch time.Time
}

// slot has the alarms of one step of the grid, of which the first few have rung.
type slot struct {
	at     time.Time
	alarms []Alarm
	rung   int
}

// Set makes an alarm ring at a time.
func (q *Queue) Set(a Alarm, due time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := q.slotFrom(due)
	if i == len(q.slots) || q.slots[i].at.Sub(due) >= grid {
		q.slots, q.spare = slices.Insert(q.slots, i, slot{at: OnGrid(due), alarms: q.spare}), nil
		if i == 0 && !q.ringing {
			q.awaitFirstSlot()
		}
	}
	q.slots[i].alarms = append(q.slots[i].alarms, a)
}

// Cancel takes back an alarm that was set for a time. It does not ring afterwards.
func (q *Queue) Cancel(a Alarm, due time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for i := q.slotFrom(due); i < len(q.slots) && q.slots[i].at.Sub(due) < grid; i++ {
		s := &q.slots[i]
		if place := slices.Index(s.alarms[s.rung:], a); place >= 0 {
			s.alarms = slices.Delete(s.alarms, s.rung+place, s.rung+place+1)
			q.removeIfDone(i)
			return
		}
	}
}

// slotFrom finds the first slot that is not before a time.
func (q *Queue) slotFrom(due time.Time) int {
	i, _ := slices.BinarySearchFunc(q.slots, due, func(s slot, due time.Time) int { return s.at.Compare(due) })
	return i
}

func (q *Queue) dueBy(moment time.Time) bool { return len(q.slots) > 0 && !q.slots[0].at.After(moment) }

func (q *Queue) removeIfDone(i int) {
	if s := q.slots[i]; s.rung == len(s.alarms) {
		clear(s.alarms)
		q.slots, q.spare = slices.Delete(q.slots, i, i+1), s.alarms[:0]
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
		select {
		case first.alarms[first.rung] <- struct{}{}:
		default: // its last ring has not been heard yet
		}
		first.rung++
		q.removeIfDone(0)
	}
	q.lastBatch = now
	if q.ringing = q.dueBy(now); !q.ringing && len(q.slots) > 0 {
		q.awaitFirstSlot()
	}
	return q.ringing
}

func (q *Queue) batchSize(now time.Time) int {
	if !q.dueBy(now) {
		return 0
	}
	waited := min(now.Sub(q.lastBatch), now.Sub(q.slots[0].at))
	return leastBatch + int(waited/timeAnAlarm)
}
