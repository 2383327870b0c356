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
	began, done := time.Now(), make(chan error, 1)
	r.loading.Go(func() {
		r.tidy()
		if err := r.store.RefreshSkeletons(r.life); err != nil && r.life.Err() == nil {
			r.options.Log.Warn("cannot index the names; some look-alikes will be accepted until the next start", "err", err)
		}
		done <- r.load()
	})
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
	r.options.Log.Info("loading the boards; games can be played meanwhile")
	r.loading.Go(func() {
		if r.retryLoad(<-done) {
			r.options.Log.Info("the boards are loaded", "took", time.Since(began).Round(time.Millisecond))
		}
	})
	return nil
}

// retryLoad goes on from a first try's error, until the boards are loaded or the registry closes.
func (r *Registry) retryLoad(err error) (loaded bool) {
	const longestPause = 5 * time.Minute
	for pause := time.Second; err != nil && r.life.Err() == nil; pause = min(2*pause, longestPause) {
		r.health.noteLoad(cannotLoad(err))
		r.options.Log.Error("cannot load the boards from the database", "err", err, "next_try_in", pause)
		select {
		case <-time.After(pause):
			err = r.load()
		case <-r.life.Done():
		}
	}
	r.health.noteLoad(nil)
	return err == nil
}

// load reads the boards while the writer goes on, and leaves only the last step to it.
func (r *Registry) load() error {
	for r.boards.Loading() {
		r.boards.BeginLoad()
		content, err := readBoards(r.life, r.store.Reader)
		if err != nil {
			return err
		}
		content.Sort()
		if err := r.onWriter(func() error { return r.install(content) }); err != nil {
			return err
		}
	}
	return nil
}

func readBoards(ctx context.Context, from store.Reader) (*leaderboard.Content, error) {
	content := leaderboard.NewContent(from.Calendar())
	err := from.EachPlacing(ctx, time.Now(), content.Add)
	return content, err
}

// install brings content level with what was written while it was read, and puts it on show.
func (r *Registry) install(content *leaderboard.Content) error {
	missed, all := r.boards.Missed()
	if all {
		return nil // load reads it again
	}
	ctx, cancel := context.WithTimeout(r.life, aloneTimeout)
	defer cancel()
	placings, err := r.store.Placings(ctx, missed, time.Now())
	if err == nil {
		replacePlacings(content.Replace, missed, placings)
		r.boards.Load(content)
	}
	return err
}
