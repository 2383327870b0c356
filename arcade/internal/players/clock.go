package players

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// dateCheck is how often the date is looked at.
const dateCheck = 5 * time.Second

// watchDate calls noteDate whenever the date is not the one last noted.
func (r *Registry) watchDate(noted domain.Day) {
	time.AfterFunc(dateCheck, func() {
		if r.life.Err() != nil {
			return
		}
		last, today := noted, domain.DayOf(time.Now())
		note := func(ctx context.Context, tx *store.Tx, change *store.Change) error {
			return noteDate(ctx, tx, change, last)
		}
		if today != noted && r.submit(r.life, job{alone: true, edit: note}) == nil {
			noted = today
		}
		r.watchDate(noted)
	})
}

// noteDate stores today's date. If that is earlier than the last, here or in the
// store, a clock was ahead, and the day's and the week's boards are made again.
func noteDate(ctx context.Context, tx *store.Tx, change *store.Change, last domain.Day) error {
	now := time.Now()
	stored, err := tx.LatestDay(ctx)
	if err == nil && domain.DayOf(now) < max(last, stored) {
		change.All, err = true, tx.RebuildPeriods(ctx, now)
	}
	if err != nil {
		return err
	}
	return tx.SetLatestDay(ctx, domain.DayOf(now))
}
