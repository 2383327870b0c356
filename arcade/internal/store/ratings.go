package store

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Rating returns a player's rating in a game, or initial if they have none.
func (r Reader) Rating(ctx context.Context, player domain.PlayerID, game string, initial int) (int, error) {
	return first(ctx, r, itself[int],
		`SELECT coalesce(max(points), $3) FROM ratings WHERE player = $1 AND game = $2`, player, game, initial)
}

// Matches counts a pair's rated matches on a day, in all games.
func (r Reader) Matches(ctx context.Context, pair [2]domain.PlayerID, day domain.Day) (int, error) {
	return first(ctx, r, itself[int], `SELECT count(*) FROM matches
		WHERE day = $3 AND ((one = $1 AND other = $2) OR (one = $2 AND other = $1))`, pair[0], pair[1], day)
}

// AddMatch records a rated match and the ratings that came of it.
func (t *Tx) AddMatch(ctx context.Context, game string, pair [2]domain.PlayerID, points [2]int, at time.Time) error {
	err := t.exec(ctx, `INSERT INTO matches (day, one, other) VALUES ($1, $2, $3)`, domain.DayOf(at), pair[0], pair[1])
	if err != nil {
		return err
	}
	return t.insert(ctx, `ratings (player, game, points, played, at)`,
		[][]any{{pair[0], game, points[0], 1, nanos(at)}, {pair[1], game, points[1], 1, nanos(at)}},
		`ON CONFLICT (player, game) DO UPDATE SET points = excluded.points, played = ratings.played + 1, at = excluded.at`)
}
