package store

import (
	"context"
	"database/sql"
	"maps"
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
	err := t.exec(ctx, `INSERT INTO matches (day, one, other) VALUES ($1, $2, $3)`, t.Calendar().DayOf(at), pair[0], pair[1])
	if err != nil {
		return err
	}
	return t.insert(ctx, `ratings (player, game, points, played, at)`,
		[][]any{{pair[0], game, points[0], 1, nanos(at)}, {pair[1], game, points[1], 1, nanos(at)}},
		`ON CONFLICT (player, game) DO UPDATE SET points = excluded.points, played = ratings.played + 1, at = excluded.at`)
}

// Rating is a player's rating in one game.
type Rating struct {
	Points, Played int
	At             time.Time
}

// Ratings has a player's rating in each game that they have one in.
type Ratings map[string]Rating

// Merged lets, of two ratings, the one that rests on more matches stand.
func (kept Ratings) Merged(gone Ratings) Ratings {
	merged := Ratings{}
	maps.Copy(merged, kept)
	for game, theirs := range gone {
		rating := merged[game]
		if theirs.Played > rating.Played {
			rating.Points = theirs.Points
		}
		if theirs.At.After(rating.At) {
			rating.At = theirs.At
		}
		rating.Played += theirs.Played
		merged[game] = rating
	}
	return merged
}

// Ratings reads all of a player's ratings.
func (r Reader) Ratings(ctx context.Context, player domain.PlayerID) (Ratings, error) {
	ratings := Ratings{}
	return ratings, r.each(ctx, func(rows *sql.Rows) error {
		var game string
		var rating Rating
		err := rows.Scan(&game, &rating.Points, &rating.Played, moment{&rating.At})
		ratings[game] = rating
		return err
	}, `SELECT game, points, played, at FROM ratings WHERE player = $1`, player)
}

func (t *Tx) setRatings(ctx context.Context, player domain.PlayerID, ratings Ratings) error {
	if err := t.exec(ctx, `DELETE FROM ratings WHERE player = $1`, player); err != nil {
		return err
	}
	var rows [][]any
	for game, rating := range ratings {
		rows = append(rows, []any{player, game, rating.Points, rating.Played, nanos(rating.At)})
	}
	return t.insert(ctx, `ratings (player, game, points, played, at)`, rows, "")
}

func (t *Tx) mergeRatings(ctx context.Context, kept, gone domain.PlayerID) error {
	ours, err := t.Ratings(ctx, kept)
	if err != nil {
		return err
	}
	theirs, err := t.Ratings(ctx, gone)
	if err != nil {
		return err
	}
	return t.setRatings(ctx, kept, ours.Merged(theirs))
}
