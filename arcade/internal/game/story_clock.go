package game

import (
	"time"

	"example.com/arcade/arcade/internal/phrase"
)

// reminders are the few times at which a running clock is read out.
type reminders struct {
	deadline time.Time
	// marks are the times left that are still to be announced, the longest first.
	marks []time.Duration
}

// setReminders keeps the first half of any clock quiet.
func (s *Story) setReminders() {
	if s.JSON || s.Role != Playing || s.frame.Ended || s.turn.Clock == 0 {
		s.reminders = reminders{}
		return
	}
	deadline := s.frame.At.Add(s.turn.Clock)
	if deadline.Equal(s.reminders.deadline) {
		return
	}
	s.reminders = reminders{deadline: deadline}
	for _, mark := range []time.Duration{30 * time.Second, 10 * time.Second, 5 * time.Second} {
		if s.turn.Clock >= 2*mark {
			s.reminders.marks = append(s.reminders.marks, mark)
		}
	}
}

// Remind reads the clock out if that is due, and returns when it next will
// be; the zero time means never.
func (s *Story) Remind(now time.Time) time.Time {
	r := &s.reminders
	left, due := r.deadline.Sub(now), false
	for len(r.marks) > 0 && left <= r.marks[0] {
		r.marks, due = r.marks[1:], true
	}
	if due && phrase.Seconds(left) > 0 {
		s.Say("%s left.", phrase.Count(phrase.Seconds(left), "second", "seconds"))
	}
	if len(r.marks) == 0 {
		return time.Time{}
	}
	return r.deadline.Add(-r.marks[0])
}
