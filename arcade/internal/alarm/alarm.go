package alarm

import "time"

// Alarm rings once for each time that it is set and then waited for.
type Alarm struct {
	queue *Queue
	bell  chan bool
	due   time.Time

	// These need the queue's lock. slot is the time of the slot that it was last put in.
	slot    time.Time
	stopped bool
}

// New makes an alarm that is not yet set.
func (q *Queue) New() *Alarm { return &Alarm{queue: q, bell: make(chan bool, 1)} }

// Set gives the time for the next Wait. The last one must have returned.
func (a *Alarm) Set(due time.Time) { a.due = due }

// Wait returns true when the alarm rings, or false if it is stopped first.
func (a *Alarm) Wait() (rang bool) {
	if !a.queue.add(a) || !<-a.bell {
		return false
	}
	a.queue.waking.Done()
	return true
}

// Stop ends the wait for the alarm, and any later one. Any goroutine may call it.
func (a *Alarm) Stop() {
	if a.queue.remove(a) {
		a.bell <- false
	}
}
