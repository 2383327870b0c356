package players

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/store"
)

// A run whose save fails has still been played. Left as they are, its claim
// would lapse and its checkpoint could be resumed, with the answer known.

const (
	spendPause = time.Second
	// lastTryTimeout fits in what a shutdown has left.
	lastTryTimeout = 300 * time.Millisecond
)

// spent is a claim's token, a hold, or both, with no saved run to show for them.
type spent struct {
	claim int64
	hold  *Hold
}

// spentList keeps them until the store has them finished. While it has any, one
// call of recordSpent is running or due.
type spentList struct {
	mu    sync.Mutex
	items []spent
}

func (s *spentList) list() []spent {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.items)
}

func endsRun(items []spent, id string) bool {
	return slices.ContainsFunc(items, func(item spent) bool { return item.hold != nil && item.hold.id == id })
}

func (r *Registry) spend(item spent) {
	r.spent.mu.Lock()
	defer r.spent.mu.Unlock()
	if r.spent.items = append(r.spent.items, item); len(r.spent.items) == 1 {
		go r.recordSpent()
	}
}

func writeSpent(ctx context.Context, tx *store.Tx, items []spent) (err error) {
	for i := 0; i < len(items) && err == nil; i++ {
		ours := true
		if hold := items[i].hold; hold != nil {
			ours, err = hold.end(ctx, tx)
		}
		if ours && items[i].claim != 0 {
			err = tx.SpendClaim(ctx, items[i].claim)
		}
	}
	return err
}

func (r *Registry) recordSpent() {
	items := r.spent.list()
	err := r.try(r.life, job{edit: func(ctx context.Context, tx *store.Tx, _ *store.Change) error { return writeSpent(ctx, tx, items) }})
	r.spent.mu.Lock()
	defer r.spent.mu.Unlock()
	if err == nil {
		r.spent.items = r.spent.items[len(items):]
	}
	if len(r.spent.items) > 0 && r.life.Err() == nil {
		time.AfterFunc(spendPause, r.recordSpent)
	}
}

// recordSpentAtClose comes after the writer has ended.
func (r *Registry) recordSpentAtClose() {
	items := r.spent.list()
	if len(items) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), lastTryTimeout)
	defer cancel()
	if err := r.store.Write(ctx, func(tx *store.Tx) error { return writeSpent(ctx, tx, items) }); err != nil {
		r.options.Log.Warn("some runs that were not saved can be played again", "runs", len(items), "err", err)
	}
}
