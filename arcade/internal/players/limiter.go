package players

import (
	"maps"
	"sync"
	"time"
)

const (
	runsAMinute       = 120
	renamesAnHour     = 10
	linksAnHour       = 10
	wrongCodesAMinute = 10
	// These two are well above what a class of 60 behind one address needs.
	addressRunsAMinute = 1200
	addressBytesAnHour = 16 << 20

	// mostWindows bounds a limiter's memory.
	mostWindows = 50_000
)

// limiter allows each key so many events in a span that starts at its first.
// A nil limiter allows everything.
type limiter[K comparable] struct {
	most int
	span time.Duration

	mu        sync.Mutex
	windows   map[K]window
	nextSweep time.Time
}

type window struct {
	ends time.Time
	used int
}

func newLimiter[K comparable](most int, span time.Duration) *limiter[K] {
	return &limiter[K]{most: most, span: span, windows: map[K]window{}}
}

// take counts an event, if it is allowed.
func (l *limiter[K]) take(key K) bool {
	if l == nil {
		return true
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	w := l.current(key)
	if w.used >= l.most {
		return false
	}
	l.windows[key] = window{ends: w.ends, used: w.used + 1}
	return true
}

// full reports whether take would refuse.
func (l *limiter[K]) full(key K) bool {
	if l == nil {
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.current(key).used >= l.most
}

// count adds events that have happened, allowed or not.
func (l *limiter[K]) count(key K, events int) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	w := l.current(key)
	l.windows[key] = window{ends: w.ends, used: w.used + events}
}

// current is a key's window, or a new one if that has ended. It needs mu.
func (l *limiter[K]) current(key K) window {
	now := time.Now()
	if w := l.windows[key]; now.Before(w.ends) {
		return w
	}
	l.makeRoom(now)
	return window{ends: now.Add(l.span)}
}

// refund takes back an event that turned out not to count.
func (l *limiter[K]) refund(key K) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if w := l.windows[key]; w.used > 1 {
		l.windows[key] = window{ends: w.ends, used: w.used - 1}
	} else {
		delete(l.windows, key)
	}
}

// takeBoth counts an event against two keys that are about to become one, if
// both allow it. Each is left with the larger count.
func (l *limiter[K]) takeBoth(one, other K) bool {
	if l == nil {
		return true
	}
	if !l.take(one) {
		return false
	}
	if !l.take(other) {
		l.refund(one)
		return false
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	fuller := l.windows[one]
	if w := l.windows[other]; w.used > fuller.used {
		fuller = w
	}
	l.windows[one], l.windows[other] = fuller, fuller
	return true
}

func (l *limiter[K]) makeRoom(now time.Time) {
	if now.After(l.nextSweep) {
		maps.DeleteFunc(l.windows, func(_ K, w window) bool { return !now.Before(w.ends) })
		l.nextSweep = now.Add(l.span)
	}
	// Forgetting somebody at random is kinder than refusing every newcomer.
	for key := range l.windows {
		if len(l.windows) < mostWindows {
			break
		}
		delete(l.windows, key)
	}
}
