package store

import (
	"context"
	"slices"

	"example.com/arcade/arcade/internal/domain"
)

// attemptsAtRuns joins each attempt r to the run that it raced. The last test
// lets the partial index be used.
const attemptsAtRuns = ` FROM runs raced JOIN runs r ON r.challenged = raced.id AND r.challenged <> '' `

// attemptsAChallenger keeps one player from filling the list of another's challenges.
const attemptsAChallenger = 10

// Challenges lists other players' attempts at a player's runs: the new ones, and
// then the rest, each newest first. Only a challenger's first attempt at a run,
// or one that improves on their best, is ever new.
func (r Reader) Challenges(ctx context.Context, owner domain.Player, onlyNew bool, limit int) ([]domain.Challenge, error) {
	found, err := all(ctx, r, func(c *domain.Challenge) []any { return append(runFields(&c.Attempt), &c.Run.Score, &c.New) },
		`WITH tried AS (
			SELECT r.seq, r.player, raced.score AS target, NOT r.told AND r.score > coalesce(max(r.score) OVER (
				PARTITION BY r.player, r.challenged ORDER BY r.seq ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), -1) AS fresh`+
			attemptsAtRuns+`WHERE raced.player = $1 AND r.player <> $1 AND r.player NOT IN `+bannedPlayers+`
		), listed AS (SELECT seq, target, fresh, row_number() OVER (PARTITION BY player ORDER BY fresh DESC, seq DESC) AS nth FROM tried)
		SELECT `+runFacts+`, NULL, listed.target, listed.fresh`+fromRuns+`JOIN listed ON listed.seq = r.seq
		WHERE listed.nth <= $4 AND (listed.fresh OR NOT $2) ORDER BY listed.fresh DESC, r.at DESC, r.seq DESC LIMIT $3`,
		owner.ID, onlyNew, limit, attemptsAChallenger)
	for i, c := range found {
		found[i].Run = domain.Run{ID: c.Attempt.Challenged, Player: owner.ID, Name: owner.Name, Game: c.Attempt.Game, Mode: c.Attempt.Mode, Score: c.Run.Score}
	}
	return found, err
}

// Improves reports whether a stored attempt scored more than its player's others at the same run.
func (r Reader) Improves(ctx context.Context, attempt domain.Run) (bool, error) {
	asGood, err := first(ctx, r, itself[int], `SELECT count(*) FROM runs WHERE challenged = $1 AND challenged <> ''
		AND player = (SELECT player FROM runs WHERE id = $2) AND id <> $2 AND score >= $3`, attempt.Challenged, attempt.ID, attempt.Score)
	return asGood == 0, err
}

// MarkTold notes that the owners of the runs that some attempts raced have heard of them.
func (t *Tx) MarkTold(ctx context.Context, attempts []string) error {
	for some := range slices.Chunk(attempts, rowsAtOnce) {
		ids := make([]any, len(some))
		for i, id := range some {
			ids[i] = id
		}
		if err := t.exec(ctx, `UPDATE runs SET told = TRUE WHERE id IN`+t.dialect.tuples(1, len(ids)), ids...); err != nil {
			return err
		}
	}
	return nil
}

// Challengers ranks each player's best attempt at a run, as a board would. It
// lists the top ones, and one more player wherever they stand.
func (r Reader) Challengers(ctx context.Context, run string, top int, also domain.PlayerID) ([]domain.Challenger, error) {
	const bestFirst = `ORDER BY score DESC, elapsed, seq`
	return all(ctx, r, func(c *domain.Challenger) []any { return append(runFields(&c.Run), &c.Rank, &c.Tries) },
		`WITH tried AS (
			SELECT seq, score, elapsed, count(*) OVER (PARTITION BY player) AS tries,
				row_number() OVER (PARTITION BY player `+bestFirst+`) AS nth
			FROM runs WHERE challenged = $1 AND challenged <> '' AND player NOT IN `+bannedPlayers+`
		), best AS (SELECT seq, tries, row_number() OVER (`+bestFirst+`) AS place FROM tried WHERE nth = 1)
		SELECT `+runFacts+`, NULL, best.place, best.tries`+fromRuns+`JOIN best ON best.seq = r.seq
		WHERE best.place <= $2 OR r.player = $3 ORDER BY best.place`, run, top, also)
}

// Tries counts a challenger's attempts at an owner's runs.
func (r Reader) Tries(ctx context.Context, challenger, owner domain.PlayerID) (domain.Tries, error) {
	return first(ctx, r, func(t *domain.Tries) []any { return []any{&t.Made, &t.Won} },
		`SELECT count(*), count(*) FILTER (WHERE r.score > raced.score)`+attemptsAtRuns+`WHERE r.player = $1 AND raced.player = $2`,
		challenger, owner)
}

// DuelsAgainst lists the IDs of a player's latest duels against someone, newest first.
func (r Reader) DuelsAgainst(ctx context.Context, player domain.PlayerID, opponent string, limit int) ([]string, error) {
	return all(ctx, r, itself[string], `SELECT id FROM runs r WHERE player = $1 AND opponent = $2 AND opponent <> ''`+newestFirst+`LIMIT $3`,
		player, opponent, limit)
}
