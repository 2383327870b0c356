package store

import (
	"context"
	"database/sql"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Stats counts players and runs, in all and since the start of today and of this week.
func (r Reader) Stats(ctx context.Context, today, week time.Time) (stats domain.Stats, err error) {
	stats, err = first(ctx, r, func(s *domain.Stats) []any { return []any{&s.Players, &s.Guests} },
		`SELECT count(*) FILTER (WHERE NOT guest), count(*) FILTER (WHERE guest) FROM players`)
	if err != nil {
		return stats, err
	}
	for into, since := range map[*domain.Activity]time.Time{&stats.Today: today, &stats.Week: week} {
		*into, err = first(ctx, r, func(a *domain.Activity) []any { return []any{&a.New, &a.Returning, &a.Guests, &a.Runs} },
			`SELECT count(*) FILTER (WHERE NOT p.guest AND p.created >= $1), count(*) FILTER (WHERE NOT p.guest AND p.created < $1),
				count(*) FILTER (WHERE p.guest), CAST(coalesce(sum(played.runs), 0) AS BIGINT)
			FROM (SELECT player, count(*) AS runs FROM runs WHERE at >= $1 GROUP BY player) played JOIN players p ON p.id = played.player`, nanos(since))
		if into.Players = into.New + into.Returning; err != nil {
			return stats, err
		}
	}
	stats.Games = map[string]int{}
	err = r.each(ctx, func(rows *sql.Rows) error {
		var game string
		var runs int
		err := rows.Scan(&game, &runs)
		stats.Games[game], stats.Runs = runs, stats.Runs+runs
		return err
	}, `SELECT game, count(*) FROM runs GROUP BY game`)
	return stats, err
}
