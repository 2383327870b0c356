package service

import (
	"context"
	"net/netip"
	"sync"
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
// Addresses take turns: each has one place in the line, however many sessions it opens.
type throttle struct {
	turn chan struct{}

	mu     sync.Mutex
	places map[netip.Prefix]*place
}

type place struct {
	taken   chan struct{}
	wanters int
}

func newThrottle() *throttle {
	return &throttle{turn: make(chan struct{}, 1), places: map[netip.Prefix]*place{}}
}

// do waits for a turn. The work must not write to a client, who could stall it.
func (t *throttle) do(ctx context.Context, origin netip.Prefix, work func(context.Context) error) error {
	own := t.want(origin, +1)
	defer t.want(origin, -1)
	if err := take(ctx, own.taken); err != nil {
		return err
	}
	defer func() { <-own.taken }()
	if err := take(ctx, t.turn); err != nil {
		return err
	}
	began := time.Now()
	defer func() { time.AfterFunc(restFactor*time.Since(began), func() { <-t.turn }) }()
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()
	return work(ctx)
}

// want counts those who want an address's place, which exists while any do.
func (t *throttle) want(origin netip.Prefix, change int) *place {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.places[origin] == nil {
		t.places[origin] = &place{taken: make(chan struct{}, 1)}
	}
	own := t.places[origin]
	if own.wanters += change; own.wanters == 0 {
		delete(t.places, origin)
	}
	return own
}

func take(ctx context.Context, room chan<- struct{}) error {
	select {
	case room <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// inTurn does a visitor's work in the throttle for long listings.
func (v *Visit) inTurn(work func(context.Context) error) error {
	return v.Service.listings.do(v.ctx, v.account.Origin, work)
}
