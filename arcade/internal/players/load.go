package players

import (
	"context"
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/leaderboard"
	"example.com/arcade/arcade/internal/store"
)

func cannotLoad(cause error) error { return fmt.Errorf("cannot load the arcade's records: %w", cause) }

// startLoading waits for the boards as long as it has patience. A million players
// take many seconds to read, and nobody needs them in order to play.
func (r *Registry) startLoading(ctx context.Context) error {
	done := make(chan error, 1)
	r.loading.Go(func() { done <- r.load() })
	var impatient <-chan time.Time
	if r.options.Patience > 0 {
		impatient = time.After(r.options.Patience)
	}
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-impatient:
	}
	began := time.Now().Add(-r.options.Patience)
	r.loading.Go(func() {
		switch err := <-done; {
		case err == nil:
			r.options.Log.Info("the boards are loaded", "took", time.Since(began).Round(time.Millisecond))
		case r.life.Err() == nil:
			r.options.Log.Error("cannot load the boards; trying again", "err", err)
			r.inbox.hear(store.Change{All: true})
		}
	})
	return nil
}

func (r *Registry) load() error {
	content := leaderboard.NewContent()
	if err := r.store.EachPlacing(r.life, time.Now(), content.Add); err != nil {
		return err
	}
	if missed := r.boards.LoadFirst(content); missed != nil {
		r.inbox.hear(store.Change{Players: missed})
	}
	if err := r.store.RefreshSkeletons(r.life); err != nil && r.life.Err() == nil {
		r.options.Log.Warn("cannot index the names; some look-alikes will be accepted until the next start", "err", err)
	}
	return nil
}
