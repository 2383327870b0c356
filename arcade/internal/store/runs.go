package store

import (
	"context"
	"slices"

	"example.com/arcade/arcade/internal/domain"
)

const (
	runFacts = `r.id, r.player, p.name, r.game, r.mode, r.score, r.ranked, r.bot, r.elapsed, r.at, r.day, r.opponent,
		r.challenged, r.contest, r.entrant`
	runColumns  = runFacts + `, r.recording`
	fromRuns    = ` FROM runs r JOIN players p ON p.id = r.player `
	selectRuns  = `SELECT ` + runColumns + fromRuns
	newestFirst = ` ORDER BY r.at DESC, r.seq DESC `
)

func runFields(r *domain.Run) []any {
	return []any{
		&r.ID, &r.Player, &r.Name, &r.Game, &r.Mode, &r.Score, &r.Ranked, &r.Bot, &r.Elapsed, moment{&r.At}, &r.Day,
		&r.Opponent, &r.Challenged, &r.Entrant.Contest, &r.Entrant.Number, &r.Recording,
	}
}

// AddRuns stores runs of stored players, and keeps their bests up to date.
func (t *Tx) AddRuns(ctx context.Context, runs []domain.Run) error {
	last, err := first(ctx, t.Reader, itself[int], `SELECT coalesce(max(seq), 0) FROM runs`)
	if err != nil {
		return err
	}
	rows := make([][]any, len(runs))
	best := bests{}
	for i, r := range runs {
		if r.Opponent, err = t.opponentToStore(ctx, r); err != nil {
			return err
		}
		rows[i] = []any{
			last + 1 + i, r.ID, r.Player, r.Game, r.Mode, r.Score, r.Ranked, r.Bot, int64(r.Elapsed), nanos(r.At), r.Day,
			r.Opponent, r.Challenged, r.Entrant.Contest, r.Entrant.Number, r.Recording,
		}
		best.offer(r, t.Calendar())
	}
	const into = `runs (seq, id, player, game, mode, score, ranked, bot, elapsed, at, day, opponent, challenged, contest, entrant, recording)`
	if err := t.insert(ctx, into, rows, ""); err != nil {
		return err
	}
	return t.offerBests(ctx, best)
}

// RemoveRun deletes a run; its player's next best takes its place.
func (t *Tx) RemoveRun(ctx context.Context, run domain.Run) error {
	if err := t.exec(ctx, `DELETE FROM runs WHERE id = $1`, run.ID); err != nil {
		return err
	}
	return t.rebuildBests(ctx, run.Player)
}

// ThinRuns deletes up to limit of a player's runs, but none that is a best, so
// the boards stay true. It reports whether it found any.
func (t *Tx) ThinRuns(ctx context.Context, player domain.PlayerID, limit int) (bool, error) {
	return t.changes(ctx, `DELETE FROM runs WHERE seq IN (SELECT seq FROM runs WHERE player = $1
		AND id NOT IN (SELECT run FROM bests WHERE `+everyPeriod+` AND player = $1) LIMIT $2)`, player, limit)
}

// Runs finds those of some runs that exist, by their IDs.
func (r Reader) Runs(ctx context.Context, ids []string) (map[string]domain.Run, error) {
	found, err := among(ctx, r, runFields, selectRuns+`WHERE r.id IN`, ids)
	runs := make(map[string]domain.Run, len(found))
	for _, run := range found {
		runs[run.ID] = run
	}
	return runs, err
}

// History lists a player's runs, newest first.
func (r Reader) History(ctx context.Context, player domain.PlayerID, offset, limit int) ([]domain.Run, error) {
	return all(ctx, r, runFields, selectRuns+`WHERE r.player = $1`+newestFirst+`LIMIT $2 OFFSET $3`,
		player, max(limit, 0), max(offset, 0))
}

// Scores lists a player's latest scores in a mode, oldest first, but for contests.
func (r Reader) Scores(ctx context.Context, player domain.PlayerID, game, mode string, limit int) ([]int, error) {
	// The || rules out the index by mode, which would walk everybody's runs.
	scores, err := all(ctx, r, itself[int],
		`SELECT score FROM runs r WHERE player = $1 AND game || '' = $2 AND mode = $3 AND contest = ''`+newestFirst+`LIMIT $4`,
		player, game, mode, max(limit, 0))
	slices.Reverse(scores)
	return scores, err
}

// RecentRuns lists the latest runs in a mode, newest first, but for contests, and without their recordings.
func (r Reader) RecentRuns(ctx context.Context, game, mode string, limit int) ([]domain.Run, error) {
	return all(ctx, r, runFields, `SELECT `+runFacts+`, NULL`+fromRuns+`WHERE r.game = $1 AND r.mode = $2 AND r.contest = '' AND r.player NOT IN `+bannedPlayers+newestFirst+`LIMIT $3`,
		game, mode, max(limit, 0))
}

// EachRun visits every run in the order of saving, until visit fails. It reads
// a page at a time, and holds no transaction open while visit works.
func (s *Store) EachRun(ctx context.Context, visit func(domain.Run) error) error {
	type numbered struct {
		run domain.Run
		seq int64
	}
	for after := int64(0); ; {
		page, err := all(ctx, s.Reader, func(n *numbered) []any { return append(runFields(&n.run), &n.seq) },
			`SELECT `+runColumns+`, r.seq`+fromRuns+`WHERE r.seq > $1 ORDER BY r.seq LIMIT $2`, after, rowsAtOnce)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, next := range page {
			if err := visit(next.run); err != nil {
				return err
			}
			after = next.seq
		}
	}
}

// CountRuns is how many EachRun would visit.
func (s *Store) CountRuns(ctx context.Context) (int64, error) {
	return first(ctx, s.Reader, itself[int64], `SELECT count(*) FROM runs`)
}
