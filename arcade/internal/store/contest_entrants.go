package store

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

// Entrant is an entrant's row, with their score and no rank.
type Entrant struct {
	domain.Entrant
	// Key is the one that last took the place. Guest is set if a guest took it first.
	Key            string
	Guest, Removed bool
	// LastJoin rises each time that the place is taken.
	LastJoin int
}

// selectEntrants takes the contest's code as $1, and the time as $2.
const selectEntrants = `SELECT e.contest, e.number, e.name, e.fingerprint, e.guest,
	e.removed OR e.fingerprint IN (SELECT subject FROM bans), e.joined, e.last_join, e.node <> '' AND e.lease > $2,
	coalesce(s.score, 0), s.reached, coalesce(s.bot, FALSE), coalesce(s.untimed, FALSE)
	FROM entrants e LEFT JOIN contest_scores s ON s.contest = e.contest AND s.entrant = e.number WHERE e.contest = $1 `

func entrantFields(e *Entrant) []any {
	return []any{
		&e.Contest, &e.Number, &e.Name, &e.Key, &e.Guest, &e.Removed, moment{&e.Joined}, &e.LastJoin, &e.Present,
		&e.Score, moment{&e.Reached}, &e.Bot, &e.Untimed,
	}
}

// Entrants lists a contest's, the removed ones too.
func (r Reader) Entrants(ctx context.Context, code string, now time.Time) ([]Entrant, error) {
	return all(ctx, r, entrantFields, selectEntrants, code, nanos(now))
}

// EntrantsLike lists those whose name is the same as one, or looks like it.
func (r Reader) EntrantsLike(ctx context.Context, code, name string, now time.Time) ([]Entrant, error) {
	return all(ctx, r, entrantFields, selectEntrants+`AND e.name <> '' AND (e.name_key = $3 OR e.skeleton = $4)`,
		code, nanos(now), names.Key(name), names.Skeleton(name))
}

// EntrantWithKey finds the place of a key, or of any other of its player's. Its Number is 0 if there is none.
func (r Reader) EntrantWithKey(ctx context.Context, code, key string, now time.Time) (Entrant, error) {
	return first(ctx, r, entrantFields, selectEntrants+`AND NOT e.removed AND (e.fingerprint = $3 OR e.fingerprint IN (
		SELECT fingerprint FROM player_keys WHERE player = (SELECT player FROM player_keys WHERE fingerprint = $3)))
		ORDER BY e.fingerprint = $3 DESC, e.number`, code, nanos(now), key)
}

// CountEntrants counts those who are in a contest, and those who have been removed.
func (r Reader) CountEntrants(ctx context.Context, code string) (in, removed int, err error) {
	counts, err := first(ctx, r, func(n *[2]int) []any { return []any{&n[0], &n[1]} },
		`SELECT count(*) FILTER (WHERE NOT removed), count(*) FILTER (WHERE removed) FROM entrants WHERE contest = $1`, code)
	return counts[0], counts[1], err
}

// Occupy gives a place to its Key, on a node, until a moment. A place with no Number is added.
func (t *Tx) Occupy(ctx context.Context, e *Entrant, node string, lease time.Time) (err error) {
	e.LastJoin, err = first(ctx, t.Reader, itself[int], `UPDATE contests SET joins = joins + 1 WHERE code = $1 RETURNING joins`, e.Contest)
	if err != nil {
		return err
	}
	if e.Number == 0 {
		e.Number = e.LastJoin
	}
	return t.insert(ctx, `entrants (contest, number, name, name_key, skeleton, fingerprint, guest, removed, joined, last_join, node, lease)`,
		[][]any{{e.Contest, e.Number, e.Name, names.Key(e.Name), names.Skeleton(e.Name), e.Key, e.Guest, false, nanos(e.Joined), e.LastJoin, node, nanos(lease)}},
		`ON CONFLICT (contest, number) DO UPDATE SET
			fingerprint = excluded.fingerprint, last_join = excluded.last_join, node = excluded.node, lease = excluded.lease`)
}

// Vacate leaves a place empty, unless it has been taken since a join.
func (t *Tx) Vacate(ctx context.Context, id domain.EntrantID, join int) error {
	return t.exec(ctx, `UPDATE entrants SET node = '' WHERE contest = $1 AND number = $2 AND last_join = $3`, id.Contest, id.Number, join)
}

// VacateNode empties the places that are occupied on a node, or with "" on any.
func (t *Tx) VacateNode(ctx context.Context, node string) error {
	return t.exec(ctx, `UPDATE entrants SET node = '' WHERE node <> '' AND CAST($1 AS TEXT) IN (node, '')`, node)
}

// RenewLeases keeps a node's places occupied until a moment.
func (t *Tx) RenewLeases(ctx context.Context, node string, until time.Time) error {
	return t.exec(ctx, `UPDATE entrants SET lease = $2 WHERE node <> '' AND node = $1`, node, nanos(until))
}

// Withdraw deletes a place in a contest that has not been started, unless it has been taken since a join.
func (t *Tx) Withdraw(ctx context.Context, id domain.EntrantID, join int) error {
	return t.exec(ctx, `DELETE FROM entrants WHERE contest = $1 AND number = $2 AND last_join = $3 AND NOT removed
		AND EXISTS (SELECT 1 FROM contests WHERE code = $1 AND starts = 0)`, id.Contest, id.Number, join)
}

// RemoveEntrant takes a place out of the standings. Its name stays in use.
func (t *Tx) RemoveEntrant(ctx context.Context, id domain.EntrantID) error {
	return t.exec(ctx, `UPDATE entrants SET removed = TRUE WHERE contest = $1 AND number = $2`, id.Contest, id.Number)
}

// OfferContestScores is domain.ContestScore.Best for the table.
func (t *Tx) OfferContestScores(ctx context.Context, scores map[domain.EntrantID]domain.ContestScore) error {
	rows := make([][]any, 0, len(scores))
	for id, s := range scores {
		rows = append(rows, []any{id.Contest, id.Number, s.Score, nanos(s.Reached), s.Bot, s.Untimed})
	}
	const better = `(excluded.score, -excluded.reached) > (contest_scores.score, -contest_scores.reached)`
	return t.insert(ctx, `contest_scores (contest, entrant, score, reached, bot, untimed)`, rows, `ON CONFLICT (contest, entrant) DO UPDATE SET
		score = CASE WHEN `+better+` THEN excluded.score ELSE contest_scores.score END,
		reached = CASE WHEN `+better+` THEN excluded.reached ELSE contest_scores.reached END,
		bot = contest_scores.bot OR excluded.bot, untimed = contest_scores.untimed OR excluded.untimed`)
}
