package players

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
)

// RunFacts is a page of anybody's runs, newest first, without their recordings.
func (r *Registry) RunFacts(ctx context.Context, player domain.PlayerID, offset, limit int) ([]domain.Run, error) {
	return r.hideOpponents(r.store.RunFacts(ctx, player, offset, limit))
}
