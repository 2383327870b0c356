package run

import "time"

// Freeze stops the heartbeat for a while, which is all that a manager can notice of a process that stands still.
func (m *Manager) Freeze(span time.Duration) {
	m.freezes.mu.Lock()
	defer m.freezes.mu.Unlock()
	m.freezes.timer.Reset(span)
}
