package store

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
)

// RunFacts is History without the recordings.
func (r Reader) RunFacts(ctx context.Context, player domain.PlayerID, offset, limit int) ([]domain.Run, error) {
	return all(ctx, r, runFields, `SELECT `+runFacts+`, NULL`+fromRuns+`WHERE r.player = $1`+newestFirst+`LIMIT $2 OFFSET $3`,
		player, max(limit, 0), max(offset, 0))
}
