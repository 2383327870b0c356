package run

import (
	"sync"
	"time"

	"example.com/arcade/arcade/internal/feed"
)

const (
	heartbeat = 100 * time.Millisecond
	// leastFreeze is more than a busy server is ever late.
	leastFreeze = 300 * time.Millisecond
)

// freezes notices when the whole process has stood still, as on a host that
// has paused its machine, so that no game's clock counts that time. It keeps a
// heartbeat only while a run watches it.
type freezes struct {
	noticed feed.Signal

	mu sync.Mutex
	// timer is nil while there is no heartbeat.
	timer    *time.Timer
	lastBeat time.Time
	frozen   frozen
}

// frozen is how long all the freezes have lasted, and when the last one ended.
type frozen struct {
	total time.Duration
	ended time.Time
}

// watch calls wake, which must not block, after each freeze.
func (f *freezes) watch(wake func()) (sofar frozen, stop func()) {
	stop = f.noticed.Listen(wake)
	f.mu.Lock()
	if f.timer == nil {
		f.timer, f.lastBeat = time.AfterFunc(heartbeat, f.beat), time.Now()
	}
	f.mu.Unlock()
	return f.check(), stop
}

func (f *freezes) beat() {
	f.check()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.noticed.Heard() {
		f.timer.Reset(heartbeat)
	} else {
		f.timer = nil
	}
}

// check does not wait for the heartbeat: after a freeze, any goroutine may be the first to run.
func (f *freezes) check() frozen {
	f.mu.Lock()
	defer f.mu.Unlock()
	now := time.Now()
	if lost := now.Sub(f.lastBeat) - heartbeat; f.timer != nil && lost >= leastFreeze {
		f.frozen = frozen{f.frozen.total + lost, now}
		f.noticed.Notify()
	}
	f.lastBeat = now
	return f.frozen
}

// since brings a run's own record up to date, and returns the time that it has missed.
func (f *freezes) since(seen *frozen) time.Duration {
	before := seen.total
	*seen = f.check()
	return seen.total - before
}

// postpone moves later those of some moments that are set.
func postpone(by time.Duration, moments ...*time.Time) {
	for _, moment := range moments {
		if !moment.IsZero() {
			*moment = moment.Add(by)
		}
	}
}
