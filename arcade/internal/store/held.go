package store

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Stage is how far a held run has come.
type Stage string

// The stages. A run goes back and forth between the first two.
const (
	Playing Stage = "playing"
	Waiting Stage = "waiting"
	Over    Stage = "over"
)

// Held is the row of a run that can be resumed.
type Held struct {
	domain.HeldRun
	Stage Stage
	// Token is known to the one who may change the row.
	Token int64
	// Key is the one that the run was last played with.
	Key string
	// Claim is the token of its claim on a daily, or 0.
	Claim int64
}

const (
	heldFacts = `id, token, stage, stage = 'playing', fingerprint, game, mode, score, day, claim, contest, entrant, at, expires, state`
	// isHeld is true of a claim whose run can be resumed.
	isHeld = `EXISTS (SELECT 1 FROM held WHERE held.claim = claims.token AND held.claim <> 0)`
)

func heldFields(h *Held) []any {
	return []any{
		&h.ID, &h.Token, &h.Stage, &h.Playing, &h.Key, &h.Game, &h.Mode, &h.Score, &h.Day, &h.Claim, &h.Entrant.Contest, &h.Entrant.Number,
		moment{&h.At}, moment{&h.Expires}, &h.State, &h.Recording,
	}
}

// PutHeld writes a row, and reports false if its run is over or has another token.
func (t *Tx) PutHeld(ctx context.Context, h Held) (bool, error) {
	return t.changes(ctx, `INSERT INTO held (id, token, stage, fingerprint, game, mode, score, day, claim, at, expires, state, recording, contest, entrant)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)
		ON CONFLICT (id) DO UPDATE SET stage = excluded.stage, fingerprint = excluded.fingerprint, game = excluded.game,
			mode = excluded.mode, score = excluded.score, day = excluded.day, claim = excluded.claim, at = excluded.at,
			expires = excluded.expires, state = excluded.state, recording = excluded.recording, contest = excluded.contest, entrant = excluded.entrant
		WHERE held.token = excluded.token AND held.stage <> 'over'`,
		h.ID, h.Token, h.Stage, h.Key, h.Game, h.Mode, h.Score, h.Day, h.Claim, nanos(h.At), nanos(h.Expires), h.State, h.Recording,
		h.Entrant.Contest, h.Entrant.Number)
}

// EndHeld blanks a row, which then stays until a moment. It reports false as PutHeld does.
func (t *Tx) EndHeld(ctx context.Context, id string, token int64, until time.Time) (bool, error) {
	return t.PutHeld(ctx, Held{HeldRun: domain.HeldRun{ID: id, Expires: until}, Stage: Over, Token: token})
}

// TakeHeld gives a run a new token, to be played with a key.
func (t *Tx) TakeHeld(ctx context.Context, id string, token int64, key string, expires time.Time) error {
	return t.exec(ctx, `UPDATE held SET token = $2, stage = 'playing', fingerprint = $3, expires = $4 WHERE id = $1`,
		id, token, key, nanos(expires))
}

// MoveHeld gives one key's runs to another.
func (t *Tx) MoveHeld(ctx context.Context, from, to string) error {
	return t.exec(ctx, `UPDATE held SET fingerprint = $2 WHERE fingerprint <> '' AND fingerprint = $1`, from, to)
}

// HeldRun reads a whole row. Its ID is empty if there is none.
func (r Reader) HeldRun(ctx context.Context, id string) (Held, error) {
	return first(ctx, r, heldFields, `SELECT `+heldFacts+`, recording FROM held WHERE id = $1`, id)
}

// HeldRuns lists the runs of some keys that are not over, without their recordings.
func (r Reader) HeldRuns(ctx context.Context, keys []string) ([]Held, error) {
	return among(ctx, r, heldFields, `SELECT `+heldFacts+`, NULL FROM held WHERE fingerprint <> '' AND fingerprint IN`, keys)
}

// HeldInContest is the run of a place in a contest that is not over, without its recording. Its ID is empty if there is none.
func (r Reader) HeldInContest(ctx context.Context, id domain.EntrantID) (Held, error) {
	return first(ctx, r, heldFields, `SELECT `+heldFacts+`, NULL FROM held WHERE contest <> '' AND contest = $1 AND entrant = $2 ORDER BY at DESC`,
		id.Contest, id.Number)
}

// ExpireInContest brings forward the end of the runs at a stage: a place's, or with a Number of 0 a whole contest's.
func (t *Tx) ExpireInContest(ctx context.Context, id domain.EntrantID, stage Stage, by time.Time) error {
	return t.exec(ctx, `UPDATE held SET expires = $4 WHERE contest <> '' AND contest = $1 AND CAST($2 AS BIGINT) IN (entrant, 0) AND stage = $3 AND expires > $4`,
		id.Contest, id.Number, stage, nanos(by))
}

// FirstToExpire is HeldRuns for the runs at a stage, the soonest to expire first.
func (r Reader) FirstToExpire(ctx context.Context, stage Stage, limit int) ([]Held, error) {
	return all(ctx, r, heldFields, `SELECT `+heldFacts+`, NULL FROM held WHERE stage = $1 ORDER BY expires LIMIT $2`, stage, limit)
}

// CountWaiting counts the runs that wait for their players, but for those of contests, which have their own limits.
func (r Reader) CountWaiting(ctx context.Context) (int, error) {
	return first(ctx, r, itself[int], `SELECT count(*) FROM held WHERE stage = 'waiting' AND contest = ''`)
}

// LetWait marks a run as waiting, with the state that it has.
func (t *Tx) LetWait(ctx context.Context, id string, expires time.Time) error {
	return t.exec(ctx, `UPDATE held SET stage = 'waiting', expires = $2 WHERE id = $1`, id, nanos(expires))
}

// PruneHeld deletes the blank rows whose time is up.
func (t *Tx) PruneHeld(ctx context.Context, now time.Time) error {
	return t.exec(ctx, `DELETE FROM held WHERE stage = 'over' AND expires <= $1`, nanos(now))
}
