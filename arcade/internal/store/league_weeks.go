package store

import (
	"context"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// LeagueRow is a row of a week's table, and the key that it follows.
type LeagueRow struct {
	domain.LeagueRow
	Key string
	// Others are keys that share the row, and get their own again if a link is undone.
	Others []string
}

// LeagueWeek is the table that PutLeagueWeek stored, without those who have
// been forgotten. Of members who have since been linked, it has the better.
func (r Reader) LeagueWeek(ctx context.Context, id domain.LeagueID, week domain.Day) ([]LeagueRow, error) {
	rows, err := all(ctx, r, func(row *LeagueRow) []any { return []any{&row.Key, &row.Player, &row.Name, &row.Rank, &row.Points} },
		`SELECT w.fingerprint, p.id, p.name, w.place, w.points FROM league_weeks w
		JOIN player_keys k ON k.fingerprint = w.fingerprint JOIN players p ON p.id = k.player
		WHERE w.league = $1 AND w.week = $2 ORDER BY w.place`, id, week)
	return oncePerPlayer(rows, func(row LeagueRow) domain.PlayerID { return row.Player },
		func(kept *LeagueRow, row LeagueRow) { kept.Others = append(kept.Others, row.Key) }), err
}

// PutLeagueWeek stores the table of a week, in place of any other.
func (t *Tx) PutLeagueWeek(ctx context.Context, id domain.LeagueID, week domain.Day, table []LeagueRow) error {
	if err := t.exec(ctx, `DELETE FROM league_weeks WHERE league = $1 AND week = $2`, id, week); err != nil {
		return err
	}
	var rows [][]any
	for _, row := range table {
		for _, key := range append([]string{row.Key}, row.Others...) {
			rows = append(rows, []any{id, week, key, row.Rank, row.Points})
		}
	}
	return t.insert(ctx, `league_weeks (league, week, fingerprint, place, points)`, rows, "")
}

// LeaguesWithRows lists those whose stored table of a week has any of some keys.
func (r Reader) LeaguesWithRows(ctx context.Context, week domain.Day, keys []string) (ids []domain.LeagueID, err error) {
	for _, key := range keys {
		found, err := all(ctx, r, itself[domain.LeagueID], `SELECT league FROM league_weeks WHERE fingerprint = $1 AND week = $2`, key, week)
		if err != nil {
			return nil, err
		}
		ids = append(ids, found...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// LeaguesSettledBefore lists those whose Settled is before a moment.
func (r Reader) LeaguesSettledBefore(ctx context.Context, at time.Time) ([]domain.LeagueID, error) {
	return all(ctx, r, itself[domain.LeagueID], `SELECT id FROM leagues WHERE settled < $1`, nanos(at))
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

// LeagueGame is the game whose dailies a league's members scored in most often in a week, or "".
func (r Reader) LeagueGame(ctx context.Context, id domain.LeagueID, week domain.Day) (string, error) {
	return first(ctx, r, itself[string], `SELECT a.game FROM attempts a JOIN runs r ON r.id = a.run
		WHERE a.player IN (SELECT k.player`+fromMembers+`WHERE m.league = $1) AND a.day >= $2 AND a.day < $3 AND r.ranked AND r.score > 0
		GROUP BY a.game ORDER BY count(*) DESC, a.game LIMIT 1`, id, week, week.Add(domain.ThisWeek, 1))
}
