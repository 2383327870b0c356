package players

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/store"
)

// An attempt whose save fails has still been played. Left unfinished, its claim
// would lapse, and the daily could be played again with the answer known.

const (
	spendPause = time.Second
	// lastTryTimeout fits in what a shutdown has left.
	lastTryTimeout = 300 * time.Millisecond
)

// spentClaims has the tokens of those claims until the store has them finished.
// While it has any, one call of recordSpent is running or due.
type spentClaims struct {
	mu     sync.Mutex
	tokens []int64
}

func (s *spentClaims) list() []int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.tokens)
}

func (r *Registry) spend(token int64) {
	r.spent.mu.Lock()
	defer r.spent.mu.Unlock()
	if r.spent.tokens = append(r.spent.tokens, token); len(r.spent.tokens) == 1 {
		go r.recordSpent()
	}
}

func (r *Registry) recordSpent() {
	tokens := r.spent.list()
	err := r.try(r.life, job{edit: func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		return tx.SpendClaims(ctx, tokens)
	}})
	r.spent.mu.Lock()
	defer r.spent.mu.Unlock()
	if err == nil {
		r.spent.tokens = r.spent.tokens[len(tokens):]
	}
	if len(r.spent.tokens) > 0 && r.life.Err() == nil {
		time.AfterFunc(spendPause, r.recordSpent)
	}
}

// recordSpentAtClose comes after the writer has ended.
func (r *Registry) recordSpentAtClose() {
	tokens := r.spent.list()
	if len(tokens) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), lastTryTimeout)
	defer cancel()
	if err := r.store.Write(ctx, func(tx *store.Tx) error { return tx.SpendClaims(ctx, tokens) }); err != nil {
		r.options.Log.Warn("some dailies that were not saved can be played again", "attempts", len(tokens), "err", err)
	}
}
