package cli

import (
	"context"
	"time"
)

const (
	// restFactor holds the listings to a quarter of one core between them.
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
