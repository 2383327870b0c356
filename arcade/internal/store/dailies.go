package store

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Claim is the one attempt at a daily. Each key of its player holds a copy.
type Claim struct {
	Game string
	Day  domain.Day
	// Token is the same in all the copies, and in no other claim.
	Token    int64
	At       time.Time
	Finished bool
	// Held is set, when a claim is read, if its run can be resumed.
	Held bool
}

const asidePrefix = "aside "

// Aside names, for each holder, a second one that keeps the claim which it
// brought to a link. That copy is finished, returned and pruned like any other.
func Aside(holders []string) []string {
	aside := make([]string, len(holders))
	for i, holder := range holders {
		aside[i] = asidePrefix + holder
	}
	return aside
}

// Claims lists the copies that some holders have.
func (r Reader) Claims(ctx context.Context, holders []string) ([]Claim, error) {
	return among(ctx, r, func(c *Claim) []any { return []any{&c.Game, &c.Day, &c.Token, moment{&c.At}, &c.Finished, &c.Held} },
		`SELECT game, day, token, at, finished, `+isHeld+` FROM claims WHERE holder IN`, holders)
}

// PutClaim gives each holder a copy, in place of any other for that game.
func (t *Tx) PutClaim(ctx context.Context, holders []string, c Claim) error {
	rows := make([][]any, len(holders))
	for i, holder := range holders {
		rows[i] = []any{holder, c.Game, c.Day, c.Token, nanos(c.At), c.Finished}
	}
	return t.insert(ctx, `claims (holder, game, day, token, at, finished)`, rows,
		`ON CONFLICT (holder, game) DO UPDATE SET token = excluded.token, at = excluded.at, finished = excluded.finished`)
}

// ReturnClaim deletes a claim, unless it is finished.
func (t *Tx) ReturnClaim(ctx context.Context, token int64) error {
	return t.exec(ctx, `DELETE FROM claims WHERE token = $1 AND NOT finished`, token)
}

// ReturnAllClaims deletes every claim that is neither finished nor held.
func (t *Tx) ReturnAllClaims(ctx context.Context) error {
	return t.exec(ctx, `DELETE FROM claims WHERE NOT finished AND NOT `+isHeld)
}

// SpendClaim finishes a claim that has no run to show.
func (t *Tx) SpendClaim(ctx context.Context, token int64) error {
	return t.exec(ctx, `UPDATE claims SET finished = TRUE WHERE token = $1`, token)
}

// FinishClaim makes a run the result of a claim, and reports whether it is its
// player's one attempt: it is not if the claim has been used or replaced.
// If a link replaced it, the run becomes the attempt when that link is undone.
func (t *Tx) FinishClaim(ctx context.Context, token int64, run domain.Run) (bool, error) {
	const finish = `UPDATE claims SET finished = TRUE WHERE token = $1 AND NOT finished`
	open, err := t.changes(ctx, finish+` AND holder NOT LIKE '`+asidePrefix+`%'`, token)
	if err != nil {
		return false, err
	}
	aside, err := t.changes(ctx, finish, token)
	switch {
	case err != nil:
		return false, err
	case open:
		return t.changes(ctx, `INSERT INTO attempts (player, day, game, at, run) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (player, day, game) DO UPDATE SET at = excluded.at, run = excluded.run
			WHERE attempts.at = `+creditedAt, run.Player, run.Day, run.Game, nanos(run.At), run.ID)
	case aside:
		return false, t.exec(ctx, `INSERT INTO displaced_attempts (run, player, day, game, at, ranked)
			VALUES ($1, $2, $3, $4, $5, $6)`, run.ID, run.Player, run.Day, run.Game, nanos(run.At), run.Ranked)
	}
	return false, nil
}

// changes runs a statement and reports whether it touched any row.
func (t *Tx) changes(ctx context.Context, query string, args ...any) (bool, error) {
	result, err := t.db.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

// Attempts lists the runs of the dailies that a player finished on a day.
func (r Reader) Attempts(ctx context.Context, player domain.PlayerID, day domain.Day) ([]domain.Run, error) {
	return all(ctx, r, runFields,
		selectRuns+`WHERE r.id IN (SELECT run FROM attempts WHERE player = $1 AND day = $2)`, player, day)
}

// DaysPlayed lists the days on which a player finished any daily, latest first.
func (r Reader) DaysPlayed(ctx context.Context, player domain.PlayerID) ([]domain.Day, error) {
	return all(ctx, r, itself[domain.Day], `SELECT DISTINCT day FROM attempts WHERE player = $1 ORDER BY day DESC`, player)
}
