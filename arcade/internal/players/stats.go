package players

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Stats reads every run's row, so it takes a while in a large arcade.
func (r *Registry) Stats(ctx context.Context) (domain.Stats, error) {
	now := time.Now()
	return r.store.Stats(ctx, r.Calendar().PeriodStart(domain.Today, now), r.Calendar().PeriodStart(domain.ThisWeek, now))
}
