package store

import (
	"context"
	"fmt"

	"example.com/arcade/arcade/internal/domain"
)

// Split undoes a Merge. Of a player, there remain two: stays, who has the same
// ID, and leaves, whose keys take the runs that are tied to them. Both keep
// the days played from a day on, since either's attempt used up the other's.
// Both count the day's matches too, up to mostMatches for each rival.
func (t *Tx) Split(ctx context.Context, player domain.Player, stays, leaves Side, since domain.Day, mostMatches int) error {
	staysID, leavesID := stays.Player.ID, leaves.Player.ID
	if err := t.Rename(ctx, player, stays.Player.Name); err != nil {
		return err
	}
	if err := t.SetPreferences(ctx, stays.Player); err != nil {
		return err
	}
	if err := t.insertPlayers(ctx, []domain.Player{leaves.Player}); err != nil {
		return err
	}
	for _, side := range []Side{stays, leaves} {
		for _, key := range side.Keys {
			err := t.exec(ctx, `UPDATE player_keys SET player = $2, linked = $3 WHERE fingerprint = $1`,
				key.Fingerprint, side.Player.ID, nanos(key.Linked))
			if err != nil {
				return err
			}
		}
	}
	if err := t.execAll(ctx, splitStatements, leavesID, staysID); err != nil {
		return err
	}
	if err := t.exec(ctx, `DELETE FROM matches WHERE one = $1 OR other = $1`, leavesID); err != nil {
		return err
	}
	if err := t.exec(ctx, copyMatches, staysID, leavesID, mostMatches); err != nil {
		return err
	}
	for _, side := range []Side{stays, leaves} {
		if err := t.execAll(ctx, restoreAttempts, side.Player.ID); err != nil {
			return err
		}
		if err := t.setRatings(ctx, side.Player.ID, side.Ratings); err != nil {
			return err
		}
		if err := t.rebuildBests(ctx, side.Player.ID); err != nil {
			return err
		}
	}
	if err := t.exec(ctx, shareDays, staysID, leavesID, since); err != nil {
		return err
	}
	return t.exec(ctx, shareDays, leavesID, staysID, since)
}

const tiedToPlayer = `SELECT run FROM linked_runs WHERE fingerprint IN (` + keysOfPlayer + `)`

// splitStatements give player $1 those records of player $2 that follow $1's keys.
var splitStatements = []string{
	`UPDATE runs SET player = $1 WHERE player = $2 AND id IN (` + tiedToPlayer + ` AND NOT opponent)`,
	`UPDATE attempts SET player = $1 WHERE player = $2 AND run IN (` + tiedToPlayer + ` AND NOT opponent)`,
	`UPDATE displaced_attempts SET player = $1 WHERE player = $2 AND run IN (` + tiedToPlayer + ` AND NOT opponent)`,
	`UPDATE runs SET opponent = (SELECT name FROM players WHERE id = $1)
		WHERE opponent = (SELECT name FROM players WHERE id = $2) AND id IN (` + tiedToPlayer + ` AND opponent)`,
	`UPDATE players SET ranks = '[]' WHERE id IN ($1, $2)`,
	`DELETE FROM codes WHERE player IN ($1, $2)`,
}

// restoreAttempts gives player $1 back the earliest attempt at each daily for which they now have none.
var restoreAttempts = []string{
	`DELETE FROM attempts WHERE player = $1 AND at = ` + creditedAt + ` AND EXISTS (SELECT 1 FROM displaced_attempts d
		WHERE d.player = $1 AND d.day = attempts.day AND d.game = attempts.game)`,
	`INSERT INTO attempts (player, day, game, at, run)
		SELECT player, day, game, at, run FROM displaced_attempts WHERE player = $1 ORDER BY at ON CONFLICT DO NOTHING`,
	`UPDATE runs SET ranked = TRUE WHERE id IN (SELECT run FROM displaced_attempts
		WHERE player = $1 AND ranked AND run IN (SELECT run FROM attempts WHERE player = $1))`,
	`DELETE FROM displaced_attempts WHERE player = $1 AND run IN (SELECT run FROM attempts WHERE player = $1)`,
}

// creditedAt is the time, in SQL, of an attempt that only credits a day to a
// streak and names no real run. It is the latest possible, so any real one displaces it.
const creditedAt = `9223372036854775807`

// shareDays credits player $1 with the dailies that $2 played from day $3 on.
const shareDays = `INSERT INTO attempts (player, day, game, at, run)
	SELECT p.id, a.day, a.game, ` + creditedAt + `, CAST(p.id AS TEXT) || ' ' || a.day || ' ' || a.game
	FROM attempts a, players p WHERE p.id = $1 AND a.player = $2 AND a.day >= $3 ON CONFLICT DO NOTHING`

// CreditDay counts a daily towards a player's streak, though they have no run to show.
func (t *Tx) CreditDay(ctx context.Context, player domain.PlayerID, day domain.Day, game string) error {
	return t.exec(ctx, `INSERT INTO attempts (player, day, game, at, run) VALUES ($1, $2, $3, `+creditedAt+`, $4)
		ON CONFLICT DO NOTHING`, player, day, game, fmt.Sprintf("%d %s %s", player, day, game))
}

// copyMatches gives player $2 the matches of $1, at most $3 a day for each rival.
const copyMatches = `INSERT INTO matches (day, one, other)
	SELECT day, CAST($2 AS BIGINT), rival FROM (
		SELECT day, rival, row_number() OVER (PARTITION BY day, rival) AS n FROM (
			SELECT day, other AS rival FROM matches WHERE one = $1
			UNION ALL SELECT day, one FROM matches WHERE other = $1) played) numbered
	WHERE n <= $3`
