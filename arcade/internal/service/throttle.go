package service

import (
	"context"
	"time"
)

const (
	// After each turn comes a rest this many times as long, so that long listings
	// together use at most a quarter of a core.
	restFactor = 3
	// turnTimeout keeps a lost database connection from holding the turn.
	turnTimeout = 10 * time.Second
)

// throttle gives turns, one at a time, to work whose cost a client controls.
type throttle chan struct{}

func newThrottle() throttle { return make(throttle, 1) }

// do waits for a turn. The work must not write to a client, who could stall it.
func (t throttle) do(ctx context.Context, work func(context.Context) error) error {
	select {
	case t <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	began := time.Now()
	defer func() { time.AfterFunc(restFactor*time.Since(began), func() { <-t }) }()
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()
	return work(ctx)
}
