package store

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// LeagueRow is a row of a week's table, and the key that it follows.
type LeagueRow struct {
	domain.LeagueRow
	Key string
}

// LeagueWeek is the table that PutLeagueWeek stored, without those who have
// been forgotten. Of members who have since been linked, it has the better.
func (r Reader) LeagueWeek(ctx context.Context, id domain.LeagueID, week domain.Day) ([]LeagueRow, error) {
	rows, err := all(ctx, r, func(row *LeagueRow) []any { return []any{&row.Key, &row.Player, &row.Name, &row.Rank, &row.Points} },
		`SELECT w.fingerprint, p.id, p.name, w.place, w.points FROM league_weeks w
		JOIN player_keys k ON k.fingerprint = w.fingerprint JOIN players p ON p.id = k.player
		WHERE w.league = $1 AND w.week = $2 ORDER BY w.place`, id, week)
	return oncePerPlayer(rows, func(row LeagueRow) domain.PlayerID { return row.Player }), err
}

// PutLeagueWeek stores the table of a week, in place of any other.
func (t *Tx) PutLeagueWeek(ctx context.Context, id domain.LeagueID, week domain.Day, table []LeagueRow) error {
	if err := t.exec(ctx, `DELETE FROM league_weeks WHERE league = $1 AND week = $2`, id, week); err != nil {
		return err
	}
	rows := make([][]any, len(table))
	for i, row := range table {
		rows[i] = []any{id, week, row.Key, row.Rank, row.Points}
	}
	return t.insert(ctx, `league_weeks (league, week, fingerprint, place, points)`, rows, "")
}

// SetSettled stores a league's Settled.
func (t *Tx) SetSettled(ctx context.Context, id domain.LeagueID, now time.Time) error {
	return t.exec(ctx, `UPDATE leagues SET settled = $2 WHERE id = $1`, id, nanos(now))
}

// LeagueDailies lists a week's ranked dailies, of a league's members and of all
// in that week's stored table. People's come before programs', and each in a board's order.
func (r Reader) LeagueDailies(ctx context.Context, id domain.LeagueID, week domain.Day) ([]domain.Run, error) {
	return all(ctx, r, func(run *domain.Run) []any { return []any{&run.Player, &run.Day, &run.Game, &run.Score, &run.Bot} },
		`SELECT a.player, a.day, a.game, r.score, r.bot FROM attempts a JOIN runs r ON r.id = a.run
		WHERE a.player IN (SELECT player FROM player_keys WHERE fingerprint IN (
			SELECT fingerprint FROM league_members WHERE league = $1
			UNION SELECT fingerprint FROM league_weeks WHERE league = $1 AND week = $2))
		AND a.day >= $2 AND a.day < $3 AND r.ranked AND r.score > 0 ORDER BY r.bot, `+boardOrder, id, week, week.Add(domain.ThisWeek, 1))
}
