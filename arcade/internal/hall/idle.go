package hall

import (
	"fmt"
	"sync"
	"time"
)

// idleClock warns a silent visitor and then ends the visit. A key only notes
// the time; the timer works out what that means when it fires.
type idleClock struct {
	mu       sync.Mutex
	timer    *time.Timer
	lastKey  time.Time
	warned   bool
	watching int
}

func (c *idleClock) start(v *Visit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastKey = v.Began
	if timeout := v.Hall.IdleTimeout; timeout > 0 {
		c.timer = time.AfterFunc(timeout-idleWarning(timeout), v.checkIdle)
	}
}

func (c *idleClock) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer != nil {
		c.timer.Stop()
		c.timer = nil
	}
}

// idleWarning is how long before the end the visitor is warned.
func idleWarning(timeout time.Duration) time.Duration { return min(time.Minute, timeout/3) }

// Touch notes a key, or a line of input.
func (v *Visit) Touch() {
	c := &v.idle
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastKey = time.Now()
	if c.warned {
		c.warned = false
		if v.Notice.Get().Idle {
			v.Notice.Set(Notice{})
		}
	}
}

// stayAwake keeps the visit from idling until release is called.
func (v *Visit) stayAwake() (release func()) {
	adjust := func(by int) {
		v.Touch()
		v.idle.mu.Lock()
		defer v.idle.mu.Unlock()
		v.idle.watching += by
	}
	adjust(1)
	return func() { adjust(-1) }
}

func (v *Visit) checkIdle() {
	c := &v.idle
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer == nil {
		return
	}
	if c.watching > 0 {
		c.lastKey = time.Now()
	}
	warning := idleWarning(v.Hall.IdleTimeout)
	switch left := v.Hall.IdleTimeout - time.Since(c.lastKey); {
	case left > warning:
		c.timer.Reset(left - warning)
	case !c.warned:
		c.warned = true
		seconds := max(1, int(warning.Round(time.Second).Seconds()))
		v.tell(fmt.Sprintf("Still there? Idle players are disconnected in %d s.", seconds), true)
		c.timer.Reset(warning)
	default:
		v.Hall.Metrics.Refused("idle")
		v.End(ErrIdle)
	}
}
