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

func (c *Registry) spend(token int64) {
	c.spent.mu.Lock()
	defer c.spent.mu.Unlock()
	if c.spent.tokens = append(c.spent.tokens, token); len(c.spent.tokens) == 1 {
		go c.recordSpent()
	}
}

func (c *Registry) recordSpent() {
	tokens := c.spent.list()
	err := c.try(c.life, job{edit: func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		return tx.SpendClaims(ctx, tokens)
	}})
	c.spent.mu.Lock()
	defer c.spent.mu.Unlock()
	if err == nil {
		c.spent.tokens = c.spent.tokens[len(tokens):]
	}
	if len(c.spent.tokens) > 0 && c.life.Err() == nil {
		time.AfterFunc(spendPause, c.recordSpent)
	}
}

// recordSpentAtClose comes after the writer has ended.
func (c *Registry) recordSpentAtClose() {
	tokens := c.spent.list()
	if len(tokens) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), lastTryTimeout)
	defer cancel()
	if err := c.store.Write(ctx, func(tx *store.Tx) error { return tx.SpendClaims(ctx, tokens) }); err != nil {
		c.options.Log.Warn("some dailies that were not saved can be played again", "attempts", len(tokens), "err", err)
	}
}
