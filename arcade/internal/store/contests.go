package store

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Contest is a contest's row.
type Contest struct {
	domain.Contest
	// Host is a key, or "" if its player is forgotten.
	Host string
	Seed []byte
}

const selectContests = `SELECT code, host, league, game, mode, length, no_speed, seed, created, starts, ends FROM contests `

func contestFields(c *Contest) []any {
	return []any{&c.Code, &c.Host, &c.League, &c.Game, &c.Mode, &c.Length, &c.NoSpeed, &c.Seed, moment{&c.Created}, moment{&c.Starts}, moment{&c.Ends}}
}

// AddContest reports false if the code is in use.
func (t *Tx) AddContest(ctx context.Context, c Contest) (bool, error) {
	return t.changes(ctx, `INSERT INTO contests (code, host, league, game, mode, length, no_speed, seed, joins, created, starts, ends)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 0, $9, $10, $11) ON CONFLICT DO NOTHING`,
		c.Code, c.Host, c.League, c.Game, c.Mode, int64(c.Length), c.NoSpeed, c.Seed, nanos(c.Created), nanos(c.Starts), nanos(c.Ends))
}

// Contest has an empty Code if there is none.
func (r Reader) Contest(ctx context.Context, code string) (Contest, error) {
	return first(ctx, r, contestFields, selectContests+`WHERE code = $1`, code)
}

// HostedContests lists those of some keys.
func (r Reader) HostedContests(ctx context.Context, keys []string) ([]Contest, error) {
	return among(ctx, r, contestFields, selectContests+`WHERE host IN`, keys)
}

// LeagueContests lists those of some leagues.
func (r Reader) LeagueContests(ctx context.Context, leagues []domain.LeagueID) ([]Contest, error) {
	return among(ctx, r, contestFields, selectContests+`WHERE league <> 0 AND league IN`, leagues)
}

// EnteredContests lists those in which some keys have a place.
func (r Reader) EnteredContests(ctx context.Context, keys []string) ([]Contest, error) {
	return among(ctx, r, contestFields, selectContests+`JOIN entrants ON contest = code WHERE NOT removed AND fingerprint IN`, keys)
}

// ScheduleContest stores a contest's Starts and Ends.
func (t *Tx) ScheduleContest(ctx context.Context, c domain.Contest) error {
	return t.exec(ctx, `UPDATE contests SET starts = $2, ends = $3 WHERE code = $1`, c.Code, nanos(c.Starts), nanos(c.Ends))
}

// MoveContests gives the contests that one key hosts, and its places in any, to another.
func (t *Tx) MoveContests(ctx context.Context, from, to string) error {
	return t.execAll(ctx, []string{
		`UPDATE contests SET host = $2 WHERE host = $1`,
		`UPDATE entrants SET fingerprint = $2 WHERE fingerprint = $1`,
	}, from, to)
}

// ForgetContests blanks a key's places in contests, and leaves those that it hosts with no host.
func (t *Tx) ForgetContests(ctx context.Context, key string) error {
	return t.execAll(ctx, []string{
		`UPDATE contests SET host = '' WHERE host = $1`,
		`UPDATE entrants SET removed = TRUE, name = '', name_key = '', skeleton = '', fingerprint = '' WHERE fingerprint = $1`,
	}, key)
}

// PruneContests deletes the contests that ended before a moment. Their runs stay.
func (t *Tx) PruneContests(ctx context.Context, before time.Time) error {
	err := t.execAll(ctx, []string{
		`DELETE FROM entrants WHERE contest IN (SELECT code FROM contests WHERE ends < $1)`,
		`DELETE FROM contests WHERE ends < $1`,
	}, nanos(before))
	if err != nil {
		return err
	}
	return t.exec(ctx, `DELETE FROM contest_scores WHERE contest NOT IN (SELECT code FROM contests)`)
}

// ContestRecordings has the moves of some entrants, in a game where each has one run, whether that is held or saved.
func (r Reader) ContestRecordings(ctx context.Context, code string, fromNumber, toNumber int) ([]domain.Run, error) {
	const where = ` WHERE contest <> '' AND contest = $1 AND entrant >= $2 AND entrant <= $3`
	return all(ctx, r, func(run *domain.Run) []any { return []any{&run.Entrant.Number, &run.Recording} },
		`SELECT entrant, recording FROM held`+where+` UNION ALL SELECT entrant, recording FROM runs`+where, code, fromNumber, toNumber)
}
