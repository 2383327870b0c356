// Package feed tells sessions that something has changed. A feed carries the
// latest value, never a queue, and has no goroutine of its own: a slow
// listener misses values and costs nothing.
package feed

import (
	"sync"
	"time"
)

// Signal calls its listeners on every Notify. Its zero value is ready to use.
type Signal struct {
	// Gap, if set before first use, is the least time between two rounds of
	// calls. Notices that come within it are joined into one.
	Gap time.Duration

	mu        sync.Mutex
	listeners []*listener
	resting   bool
	missed    bool
}

// Listen calls wake after each change, until stop is called. wake must not
// block, and must not use this signal.
func (s *Signal) Listen(wake func()) (stop func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	l := &listener{wake: wake, index: len(s.listeners)}
	s.listeners = append(s.listeners, l)
	return func() { s.remove(l) }
}

type listener struct {
	wake  func()
	index int
}

func (s *Signal) remove(l *listener) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.wake == nil {
		return
	}
	last := len(s.listeners) - 1
	moved := s.listeners[last]
	s.listeners[l.index], moved.index = moved, l.index
	s.listeners[last], s.listeners, l.wake = nil, s.listeners[:last], nil
}

// Wakes is Listen for a goroutine that selects, on any number of signals.
func Wakes(signals ...*Signal) (wakes <-chan struct{}, stop func()) {
	pending := make(chan struct{}, 1)
	var stops []func()
	for _, s := range signals {
		stops = append(stops, s.Listen(func() {
			select {
			case pending <- struct{}{}:
			default:
			}
		}))
	}
	return pending, func() {
		for _, stop := range stops {
			stop()
		}
	}
}

// Heard reports whether anyone is listening.
func (s *Signal) Heard() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.listeners) > 0
}

// Notify wakes the listeners.
func (s *Signal) Notify() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.resting {
		s.missed = true
		return
	}
	s.wakeAll()
}

func (s *Signal) wakeAll() {
	for _, l := range s.listeners {
		l.wake()
	}
	if s.Gap > 0 && len(s.listeners) > 0 {
		s.resting = true
		time.AfterFunc(s.Gap, s.endRest)
	}
}

func (s *Signal) endRest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.resting = false
	if s.missed {
		s.missed = false
		s.wakeAll()
	}
}

// Value is a signal with the latest value attached. Its zero value is ready to use.
type Value[T any] struct {
	Signal

	latestMu sync.Mutex
	latest   T
}

// Get returns the latest value.
func (v *Value[T]) Get() T {
	v.latestMu.Lock()
	defer v.latestMu.Unlock()
	return v.latest
}

// Set replaces the value and wakes the listeners.
func (v *Value[T]) Set(latest T) {
	v.latestMu.Lock()
	v.latest = latest
	v.latestMu.Unlock()
	v.Notify()
}
