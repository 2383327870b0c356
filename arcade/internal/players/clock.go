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
		today := r.Calendar().Today()
		note := func(ctx context.Context, tx *store.Tx, change *store.Change) error {
			_, err := noteDate(ctx, tx, change)
			// The store may never have heard of a date that this node has seen.
			change.All = change.All || today < noted
			return err
		}
		if today != noted && r.submit(r.life, job{alone: true, edit: note}) == nil {
			r.watchDate(today)
		} else {
			r.watchDate(noted)
		}
	})
}

// noteDate stores today's date. Unless that simply follows the last, a clock is
// or was wrong, and the day's and the week's boards are made again from the runs.
// A date that the clock jumped to is doubtful until the next follows it.
func noteDate(ctx context.Context, tx *store.Tx, change *store.Change) (doubtful bool, err error) {
	now := time.Now()
	today := tx.Calendar().DayOf(now)
	last, err := tx.NotedDate(ctx)
	if err != nil || last.Day == today {
		return last.Doubtful, err
	}
	jumped := last.Day != "" && tx.Calendar().DayOf(tx.Calendar().End(last.Day)) != today
	if jumped || last.Doubtful {
		change.All = true
		if err := tx.RebuildPeriods(ctx, now); err != nil {
			return jumped, err
		}
	}
	return jumped, tx.NoteDate(ctx, store.NotedDate{Day: today, Doubtful: jumped})
}
