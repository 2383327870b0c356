package tui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/alarm"
)

// tickMsg says that a time has come.
type tickMsg struct{ from *alarm.Alarm }

// timer makes tick commands, of which only the latest counts. Bubble Tea cannot
// take a command back, and an old tick would double a game's pace.
type timer struct {
	queue *alarm.Queue
	// due is zero unless a tick is on its way.
	due time.Time
	// alarm and the command that waits for it serve one tick after another.
	alarm   *alarm.Alarm
	command tea.Cmd
}

// at returns the command for a tick at a time, or nil if that tick is on its
// way already. The zero time asks for no tick. The command must not be dropped.
func (t *timer) at(due time.Time) tea.Cmd {
	if due.Equal(t.due) {
		return nil
	}
	if t.stop(); due.IsZero() {
		return nil
	}
	if t.command == nil {
		own := t.queue.New()
		t.alarm = own
		t.command = func() tea.Msg {
			if !own.Wait() {
				return nil
			}
			return tickMsg{own}
		}
	}
	t.due = due
	t.alarm.Set(due)
	return t.command
}

// fired reports whether a tick is the one that counts.
func (t *timer) fired(msg tickMsg) bool {
	current := msg.from == t.alarm
	if current {
		t.due = time.Time{}
	}
	return current
}

// stop disowns the tick that is on its way, and ends its wait: one for midnight
// must not keep its goroutine after the player has gone.
func (t *timer) stop() {
	if !t.due.IsZero() {
		t.alarm.Stop()
		*t = timer{queue: t.queue}
	}
}
