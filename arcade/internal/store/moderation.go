package store

import (
	"context"
	"database/sql"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Purge deletes a player's runs and ratings, with what a link could bring back of those.
func (t *Tx) Purge(ctx context.Context, player domain.PlayerID, now time.Time) error {
	links, err := t.Links(ctx, player, now)
	for i := 0; i < len(links) && err == nil; i++ {
		links[i].Sides[0].Ratings, links[i].Sides[1].Ratings = Ratings{}, Ratings{}
		err = t.PutLink(ctx, player, links[i])
	}
	if err != nil {
		return err
	}
	return t.execAll(ctx, []string{deleteBests, `DELETE FROM runs WHERE player = $1`, `DELETE FROM ratings WHERE player = $1`}, player)
}

// CountRunsOf counts a player's runs from a moment on.
func (r Reader) CountRunsOf(ctx context.Context, player domain.PlayerID, since time.Time) (int, error) {
	return first(ctx, r, itself[int], `SELECT count(*) FROM runs WHERE player = $1 AND at >= $2`, player, nanos(since))
}

// RemoveRunsSince deletes a player's runs from a moment on; their earlier bests come back.
func (t *Tx) RemoveRunsSince(ctx context.Context, player domain.PlayerID, since time.Time) error {
	if err := t.exec(ctx, `DELETE FROM runs WHERE player = $1 AND at >= $2`, player, nanos(since)); err != nil {
		return err
	}
	return t.rebuildBests(ctx, player)
}

// GuestsActiveSince lists the keys of the guests who have a run from a moment on.
func (r Reader) GuestsActiveSince(ctx context.Context, since time.Time) ([]string, error) {
	return all(ctx, r, itself[string], `SELECT k.fingerprint FROM players p JOIN player_keys k ON k.player = p.id
		WHERE p.guest AND p.id IN (SELECT player FROM runs WHERE at >= $1)`, nanos(since))
}

// GuestsIdleSince lists the keys of some guests who came before a moment, and have no run from then on.
func (r Reader) GuestsIdleSince(ctx context.Context, since time.Time, limit int) ([]string, error) {
	return all(ctx, r, itself[string], `SELECT k.fingerprint FROM players p JOIN player_keys k ON k.player = p.id
		WHERE p.guest AND p.created < $1 AND NOT EXISTS (SELECT 1 FROM runs WHERE player = p.id AND at >= $1) LIMIT $2`, nanos(since), limit)
}

// EachName visits the name of every player with a key.
func (r Reader) EachName(ctx context.Context, visit func(name string)) error {
	return r.each(ctx, func(rows *sql.Rows) error {
		var name string
		err := rows.Scan(&name)
		visit(name)
		return err
	}, `SELECT name FROM players WHERE NOT guest`)
}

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
