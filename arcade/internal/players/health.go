package players

import (
	"cmp"
	"context"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/store"
)

// How long a verdict stands before Health writes to find out again.
const (
	healthyFor = 5 * time.Second
	failingFor = time.Second
)

// health is how the last save or probe went.
type health struct {
	mu      sync.Mutex
	failure error
	until   time.Time
	// loadFailure is set while the boards cannot be loaded.
	loadFailure error
}

// Health fails while runs cannot be saved, or the boards loaded. If no run has been saved lately it
// tries a write of its own, at most once a second.
func (r *Registry) Health(ctx context.Context) error {
	if r.health.due() {
		err := r.try(ctx, job{alone: true, quick: true, edit: func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
			return tx.Probe(ctx)
		}})
		// A caller who hangs up says nothing about the database.
		if ctx.Err() == context.Canceled {
			return err
		}
		r.noteHealth(err)
	}
	r.health.mu.Lock()
	defer r.health.mu.Unlock()
	return cmp.Or(r.health.failure, r.health.loadFailure)
}

func (h *health) noteLoad(failure error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.loadFailure = failure
}

// due is true for one caller only.
func (h *health) due() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Now().Before(h.until) {
		return false
	}
	h.until = time.Now().Add(failingFor)
	return true
}

func (r *Registry) noteHealth(err error) {
	stands := healthyFor
	if err != nil {
		stands = failingFor
	}
	r.health.mu.Lock()
	wasFailing := r.health.failure != nil
	r.health.failure, r.health.until = err, time.Now().Add(stands)
	r.health.mu.Unlock()
	switch {
	case err != nil && !wasFailing:
		r.options.Log.Error("saving fails", "err", err)
	case err == nil && wasFailing:
		r.options.Log.Info("saving works again")
	}
}
