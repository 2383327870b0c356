package store

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine"
)

const (
	// everyPeriod lets a search by player use the primary key.
	everyPeriod = `period IN ('all', 'week', 'day')`
	deleteBests = `DELETE FROM bests WHERE ` + everyPeriod + ` AND player = $1`
	selectBests = `SELECT b.period, b.game, b.mode, b.bot, b.player, p.name, b.score, b.elapsed, b.run, b.at
		FROM bests b JOIN players p ON p.id = b.player AND p.id NOT IN ` + bannedPlayers
	selectRatings = `SELECT r.game, r.player, p.name, r.points, r.at FROM ratings r JOIN players p ON p.id = r.player AND p.id NOT IN ` + bannedPlayers
)

// Competes reports whether a run can be a best. Duels have ratings instead.
func Competes(run domain.Run) bool { return run.Ranked && run.Mode != engine.Duel }

type slot struct {
	board  domain.Board
	player domain.PlayerID
}

// bests holds, for each slot, the best run of the latest period with any.
type bests map[slot]domain.Run

func (b bests) offer(run domain.Run, calendar domain.Calendar) {
	if !Competes(run) {
		return
	}
	for _, period := range domain.Periods() {
		if period != domain.AllTime && time.Until(run.At) > 24*time.Hour {
			continue // it was dated by a clock that was far ahead, and would keep this week's runs out
		}
		at := slot{domain.Board{Game: run.Game, Mode: run.Mode, Period: period, Bots: run.Bot}, run.Player}
		held, taken := b[at]
		if !taken || cmp.Or(
			calendar.PeriodStart(period, run.At).Compare(calendar.PeriodStart(period, held.At)),
			cmp.Compare(run.Score, held.Score),
			cmp.Compare(held.Elapsed, run.Elapsed),
			held.At.Compare(run.At),
		) > 0 {
			b[at] = run
		}
	}
}

// offerBests is bests.offer for the table.
func (t *Tx) offerBests(ctx context.Context, offered bests) error {
	rows := make([][]any, 0, len(offered))
	for at, r := range offered {
		period := at.board.Period
		rows = append(rows, []any{
			period, r.Player, r.Game, r.Mode, r.Bot, nanos(t.Calendar().PeriodStart(period, r.At)), r.Score, int64(r.Elapsed), nanos(r.At), r.ID,
		})
	}
	return t.insert(ctx, `bests (period, player, game, mode, bot, start, score, elapsed, at, run)`, rows,
		`ON CONFLICT (period, player, game, mode, bot) DO UPDATE SET
			start = excluded.start, score = excluded.score, elapsed = excluded.elapsed, at = excluded.at, run = excluded.run
		WHERE (excluded.start, excluded.score, -excluded.elapsed, -excluded.at)
			> (bests.start, bests.score, -bests.elapsed, -bests.at)`)
}

func (t *Tx) rebuildBests(ctx context.Context, player domain.PlayerID) error {
	best := bests{}
	err := t.each(ctx, func(rows *sql.Rows) error {
		r := domain.Run{Player: player, Ranked: true}
		err := rows.Scan(&r.ID, &r.Game, &r.Mode, &r.Bot, &r.Score, &r.Elapsed, moment{&r.At})
		best.offer(r, t.Calendar())
		return err
	}, `SELECT id, game, mode, bot, score, elapsed, at FROM runs WHERE player = $1 AND ranked ORDER BY at, seq`, player)
	if err != nil {
		return err
	}
	if err := t.exec(ctx, deleteBests, player); err != nil {
		return err
	}
	return t.offerBests(ctx, best)
}

func bestFields(p *domain.Placing) []any {
	return []any{
		&p.Board.Period, &p.Board.Game, &p.Board.Mode, &p.Board.Bots,
		&p.Player, &p.Name, &p.Score, &p.Elapsed, &p.Run, moment{&p.At},
	}
}

func ratingFields(p *domain.Placing) []any {
	return []any{&p.Board.Game, &p.Player, &p.Name, &p.Score, moment{&p.At}}
}

// EachPlacing visits every best and rating that is on a board now, unranked.
func (r Reader) EachPlacing(ctx context.Context, now time.Time, visit func(domain.Placing)) error {
	var best domain.Placing
	into := bestFields(&best)
	err := r.each(ctx, func(rows *sql.Rows) error {
		err := rows.Scan(into...)
		if err == nil && !r.past(best, now) {
			visit(best)
		}
		return err
	}, selectBests)
	if err != nil {
		return asDamage(err)
	}
	ratings, err := all(ctx, r, ratingFields, selectRatings)
	for _, rating := range r.current(nil, ratings, now) {
		visit(rating)
	}
	return asDamage(err)
}

// Placings lists what EachPlacing visits, for some players.
func (r Reader) Placings(ctx context.Context, players []domain.PlayerID, now time.Time) ([]domain.Placing, error) {
	best, err := among(ctx, r, bestFields, selectBests+` WHERE `+everyPeriod+` AND b.player IN`, players)
	if err != nil {
		return nil, err
	}
	ratings, err := among(ctx, r, ratingFields, selectRatings+` WHERE r.player IN`, players)
	return r.current(best, ratings, now), err
}

func (r Reader) current(placings, ratings []domain.Placing, now time.Time) []domain.Placing {
	for _, rating := range ratings {
		for _, period := range domain.Periods() {
			rating.Board.Mode, rating.Board.Period = engine.Duel, period
			placings = append(placings, rating)
		}
	}
	return slices.DeleteFunc(placings, func(p domain.Placing) bool { return r.past(p, now) })
}

func (r Reader) past(p domain.Placing, now time.Time) bool {
	return p.At.Before(r.Calendar().PeriodStart(p.Board.Period, now))
}
