package lag

import (
	"time"

	"example.com/arcade/arcade/internal/alarm"
)

// While a game moves by ticks, a key does the same whenever it comes, between
// two marks: the next tick, and the moment at which each earlier one is seen.
// Input may then lie unread until just before the next mark.

const (
	// readLead is how long before its mark a read is due, so that its keys come first.
	readLead = 2 * time.Millisecond
	// longestUnread bounds how late a pause shows in a slow game.
	longestUnread = 120 * time.Millisecond
	// keptTicks is more than fit in MaxAllowance, at 30 a second.
	keptTicks = 12
)

// schedule is when a game has ticked lately, and will next.
type schedule struct {
	next  time.Time
	ticks [keptTicks]time.Time
	count int
	// changed is called once, at the next tick or ping.
	changed func()
}

func (s *schedule) change() {
	if changed := s.changed; changed != nil {
		s.changed = nil
		changed()
	}
}

// Ticked notes that a game has moved, and when it moves next.
func (m *Meter) Ticked(at, next time.Time) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &m.schedule
	s.ticks[s.count%keptTicks], s.next = at, next
	s.count++
	s.change()
}

// NextRead is when input must be read again, for its keys to count for the same
// moves and its answers to give the same round trip. That holds until changed is
// called, which must not block. It is zero if input must be read as it comes.
func (m *Meter) NextRead(lastRead, now time.Time, changed func()) (due time.Time, ticking bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	s, status := &m.schedule, m.status
	if s.changed, due = changed, s.next.Add(Grace); !now.Before(due) || !status.Measured() {
		return time.Time{}, false
	}
	by := func(at time.Time) {
		if at.After(lastRead) && at.Before(due) {
			due = at
		}
	}
	if !status.Asked.IsZero() {
		answer := status.Asked.Add(status.Quickest)
		if !answer.After(now) {
			return time.Time{}, true
		}
		by(answer)
	}
	by(lastRead.Add(longestUnread))
	by(alarm.OnGrid(s.next).Add(-readLead))
	if behind := status.Behind(); behind > 0 {
		for _, tick := range s.ticks {
			by(tick.Add(behind - readLead))
		}
	}
	return due, true
}

// Behind is how long before a key arrives its player saw the frame that it answers.
func (s Status) Behind() time.Duration { return min(s.Quickest, MaxAllowance) }
