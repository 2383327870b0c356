package service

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
	if timeout := v.Service.IdleTimeout; timeout > 0 {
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

// countWatching notes that the visitor has begun (+1) or ceased (-1) to watch a game.
func (v *Visit) countWatching(by int) {
	v.Touch()
	v.idle.mu.Lock()
	defer v.idle.mu.Unlock()
	v.idle.watching += by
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
	warning := idleWarning(v.Service.IdleTimeout)
	switch left := v.Service.IdleTimeout - time.Since(c.lastKey); {
	case left > warning:
		c.timer.Reset(left - warning)
	case !c.warned:
		c.warned = true
		seconds := max(1, int(warning.Round(time.Second).Seconds()))
		v.Notice.Set(Notice{Text: fmt.Sprintf("Still there? Idle players are disconnected in %d s.", seconds), At: time.Now(), Idle: true})
		c.timer.Reset(warning)
	default:
		v.Service.Refused("idle")
		v.End(errIdle)
	}
}
