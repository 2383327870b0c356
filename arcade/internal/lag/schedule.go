package lag

import "time"

// While a game moves by ticks, a key does the same whenever it comes, between
// two marks: the next tick, and the moment at which each earlier one is seen.
// Input may then lie unread until just before the next mark.

const (
	// A read is due at least readLead before its mark, on a grid so that many share a wake-up.
	readLead = time.Millisecond
	readGrid = 5 * time.Millisecond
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

// Unread says how long the client's input may lie unread, and still count for the
// same move and give the same round trip. That holds until changed is called, which
// must not block. ticking is false if no game is moving, and nothing may wait.
func (m *Meter) Unread(now time.Time, changed func()) (wait time.Duration, ticking bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := &m.schedule
	if s.changed = changed; now.Sub(s.next) > Grace || !m.status.Measured() {
		return 0, false
	}
	mark := s.next
	before := func(other time.Time) {
		if other.Before(mark) {
			mark = other
		}
	}
	before(now.Add(longestUnread))
	if asked := m.status.Asked; !asked.IsZero() {
		before(asked.Add(m.status.Quickest))
	}
	for _, tick := range s.ticks {
		if seen := tick.Add(m.status.Behind()); seen.After(now) {
			before(seen)
		}
	}
	due := mark.Add(-readLead)
	return max(0, due.Sub(now)-time.Duration(due.UnixNano())%readGrid), true
}

// Behind is how long before a key arrives its player saw the frame that it answers.
func (s Status) Behind() time.Duration { return min(s.Quickest, MaxAllowance) }
