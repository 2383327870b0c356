package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"
)

// tickGrid rounds every tick's time up a little. A busy server then wakes once
// for many snakes, and no snake drifts, since deadlines are kept unrounded.
const tickGrid = 5 * time.Millisecond

// Ticker is one game's tick command. It runs for as long as the game moves, so
// that a tick costs no new goroutine or timer. A tick that is on its way cannot
// be withdrawn, so a game that stops and goes on takes a new Ticker: the old
// one's last tick is then ignored, where it would have doubled the pace.
type Ticker struct {
	dues chan time.Time
	next time.Time
	then func()
}

// NewTicker starts a command that calls then at each tick. A session has one at a time.
func (s *Session) NewTicker(then func()) *Ticker {
	t := &Ticker{dues: make(chan time.Time, 1), then: then}
	s.ticker.Stop()
	s.ticker = t
	s.commands = append(s.commands, func() tea.Msg {
		for due := range t.dues {
			time.Sleep(time.Until(due) + (tickGrid-time.Duration(due.UnixNano())%tickGrid)%tickGrid)
			s.program.Send(t)
		}
		return nil
	})
	return t
}

// At asks for one tick, at most a second away, once the last has come.
func (t *Ticker) At(due time.Time) { t.next = due }

// wind hands the next deadline to the command.
func (t *Ticker) wind() {
	if t != nil && t.then != nil && !t.next.IsZero() {
		t.dues <- t.next
		t.next = time.Time{}
	}
}

// Stop ends the ticker, if there is one, for good.
func (t *Ticker) Stop() {
	if t != nil && t.then != nil {
		t.then = nil
		close(t.dues)
	}
}

func (t *Ticker) ring() {
	if t.then != nil {
		t.then()
	}
}

// WakeAt asks for a Wake. The request lasts only until the next message, so a
// screen repeats it from Update or Draw for as long as it needs it.
func (s *Session) WakeAt(at time.Time) {
	if at.After(s.Now) && (s.alarm.next.IsZero() || at.Before(s.alarm.next)) {
		s.alarm.next = at
	}
}

// alarm is the one timer behind WakeAt.
type alarm struct {
	timer       *time.Timer
	next, armed time.Time
}

func (a *alarm) set(s *Session) {
	switch {
	case a.next.Equal(a.armed) && a.next.IsZero():
	case a.next.IsZero():
		a.timer.Stop()
	case a.timer == nil:
		a.timer = time.AfterFunc(a.next.Sub(s.Now), s.Wake)
	default:
		a.timer.Reset(a.next.Sub(s.Now))
	}
	a.armed = a.next
}
