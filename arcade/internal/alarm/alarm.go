package alarm

import "time"

// Alarm rings once for each time that it is set. Its methods belong to one goroutine.
type Alarm struct {
	queue *Queue
	bell  chan bool
	// slot is the time of the slot that it was last put in.
	slot time.Time
}

// New makes an alarm that is not yet set.
func (q *Queue) New() Alarm { return Alarm{queue: q, bell: make(chan bool, 1)} }

// Rang receives true when the alarm rings, or false if it is stopped first.
func (a *Alarm) Rang() <-chan bool { return a.bell }

// Set makes the alarm ring at a time. Its last ring must have been received.
func (a *Alarm) Set(due time.Time) { a.slot = a.queue.add(a.bell, due) }

// Stop ends the wait for the alarm, which must not be set again.
func (a *Alarm) Stop() {
	a.queue.remove(a.bell, a.slot)
	tell(a.bell, false)
}

// tell never blocks, whatever the owner of a bell does.
func tell(bell chan bool, rang bool) {
	select {
	case bell <- rang:
	default:
	}
}
