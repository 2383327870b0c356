package store

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Purge deletes a player's runs, ranks and ratings, and the ratings that undoing a link would bring back.
func (t *Tx) Purge(ctx context.Context, player domain.PlayerID, now time.Time) error {
	links, err := t.Links(ctx, player, now)
	for i := 0; i < len(links) && err == nil; i++ {
		links[i].Sides[0].Ratings, links[i].Sides[1].Ratings = Ratings{}, Ratings{}
		err = t.PutLink(ctx, player, links[i])
	}
	if err != nil {
		return err
	}
	return t.execAll(ctx, []string{
		deleteBests,
		`DELETE FROM runs WHERE player = $1`,
		`DELETE FROM ratings WHERE player = $1`,
		`UPDATE players SET ranks = '[]' WHERE id = $1`,
	}, player)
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

// IdleGuests lists the keys of some guests who have been kept for a time since their last run.
// It spares one whose claim code still works, unless that was made to last longer than the time.
func (r Reader) IdleGuests(ctx context.Context, now time.Time, keep time.Duration, limit int) ([]string, error) {
	return all(ctx, r, itself[string], `SELECT k.fingerprint FROM players p JOIN player_keys k ON k.player = p.id
		WHERE p.guest AND p.created < $1 AND NOT EXISTS (SELECT 1 FROM runs WHERE player = p.id AND at >= $1)
		AND NOT EXISTS (SELECT 1 FROM codes WHERE player = p.id AND expires > $2 AND expires - $2 <= $3) LIMIT $4`,
		nanos(now.Add(-keep)), nanos(now), int64(keep), limit)
}
