package store

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Merge gives kept all that is gone's, deletes gone, and withdraws both their
// link codes. Claims and bans belong to keys, and are the caller's to spread.
func (t *Tx) Merge(ctx context.Context, kept, gone domain.Player, now time.Time) error {
	// A guest's made-up key goes with the guest.
	if !gone.Guest {
		err := t.exec(ctx, `UPDATE player_keys SET player = $1, linked = $3 WHERE player = $2`, kept.ID, gone.ID, nanos(now))
		if err != nil {
			return err
		}
	}
	if err := t.execAll(ctx, mergeStatements, kept.ID, gone.ID); err != nil {
		return err
	}
	if err := t.mergeRatings(ctx, kept.ID, gone.ID); err != nil {
		return err
	}
	if err := t.renameOpponent(ctx, gone.Name, kept.Name); err != nil {
		return err
	}
	if err := t.DeletePlayer(ctx, gone); err != nil {
		return err
	}
	return t.rebuildBests(ctx, kept.ID)
}

// MarkLinked notes that a link code has just joined a player's keys to others.
func (t *Tx) MarkLinked(ctx context.Context, player domain.PlayerID, now time.Time) error {
	return t.exec(ctx, `UPDATE player_keys SET linked = $2 WHERE player = $1`, player, nanos(now))
}

// laterAttempts selects the run of the later attempt at each daily that both $1 and $2 played.
const laterAttempts = `SELECT CASE WHEN gone.at < kept.at THEN kept.run ELSE gone.run END
	FROM attempts kept JOIN attempts gone ON gone.day = kept.day AND gone.game = kept.game
	WHERE kept.player = $1 AND gone.player = $2`

// mergeStatements move the records of player $2 to player $1.
var mergeStatements = []string{
	// Where both played a daily, only the earlier attempt counts.
	`INSERT INTO displaced_attempts (run, player, day, game, at, ranked)
		SELECT a.run, a.player, a.day, a.game, a.at, coalesce(r.ranked, FALSE)
		FROM attempts a LEFT JOIN runs r ON r.id = a.run
		WHERE a.player IN ($1, $2) AND a.run IN (` + laterAttempts + `) ON CONFLICT DO NOTHING`,
	`UPDATE runs SET ranked = FALSE WHERE id IN (` + laterAttempts + `)`,
	`INSERT INTO attempts (player, day, game, at, run)
		SELECT CAST($1 AS BIGINT), day, game, at, run FROM attempts WHERE player = $2
		ON CONFLICT (player, day, game) DO UPDATE SET at = excluded.at, run = excluded.run
		WHERE excluded.at < attempts.at`,

	`UPDATE matches SET one = $1 WHERE one = $2`,
	`UPDATE matches SET other = $1 WHERE other = $2`,

	`UPDATE runs SET player = $1 WHERE player = $2`,
	`UPDATE links SET player = $1 WHERE player = $2`,
	`UPDATE displaced_attempts SET player = $1 WHERE player = $2`,
	`DELETE FROM codes WHERE player IN ($1, $2)`,
}
