package players

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// So that a finished week keeps its table, a league is settled: its finished
// weeks are stored, and from then on only read. That is done at night, and
// before any change to its members or their dailies that comes sooner.

// settleAllLeagues takes a transaction for each, so that saves go on between them.
// It may fail: the tables are right without it.
func (r *Registry) settleAllLeagues() {
	ids, err := r.store.LeaguesSettledBefore(r.life, r.Calendar().Start(firstOpenWeek(r.Calendar(), time.Now())).Add(claimLife))
	for i := 0; i < len(ids) && err == nil; i++ {
		err = r.writeAlone(r.life, func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
			league, err := tx.LeagueWithID(ctx, ids[i])
			if err != nil || league.ID == 0 {
				return err
			}
			return settleLeague(ctx, tx, league, time.Now())
		})
	}
	if err != nil && r.life.Err() == nil {
		r.options.Log.Warn("cannot store the leagues' finished weeks", "err", err)
	}
}

// settleLeagues comes before a change to whether a key counts in its leagues.
func settleLeagues(ctx context.Context, tx *store.Tx, key string) error {
	return settleLeaguesAsOf(ctx, tx, key, time.Now())
}

// closeLeagueWeeks comes before a key's past dailies move or go. Last week could
// not be worked out again afterwards, so it stops waiting for Sunday's last dailies.
func closeLeagueWeeks(ctx context.Context, tx *store.Tx, key string) error {
	asOf := time.Now()
	if closes := tx.Calendar().PeriodStart(domain.ThisWeek, asOf).Add(claimLife); closes.After(asOf) {
		asOf = closes
	}
	return settleLeaguesAsOf(ctx, tx, key, asOf)
}

func settleLeaguesAsOf(ctx context.Context, tx *store.Tx, key string, at time.Time) error {
	leagues, err := tx.OwnLeagues(ctx, key)
	for i := 0; i < len(leagues) && err == nil; i++ {
		err = settleLeague(ctx, tx, leagues[i], at)
	}
	return err
}

func settleLeague(ctx context.Context, tx *store.Tx, league store.League, now time.Time) error {
	first := firstOpenWeek(tx.Calendar(), league.Settled)
	if !weekOver(tx.Calendar(), first, now) {
		return nil
	}
	for week := first; weekOver(tx.Calendar(), week, now); week = week.Add(domain.ThisWeek, 1) {
		rows, err := leagueRows(ctx, tx.Reader, league, week, now)
		if err != nil {
			return err
		}
		if week < firstOpenWeek(tx.Calendar(), now) && !anyPoints(rows) {
			rows = nil
		}
		if err := tx.PutLeagueWeek(ctx, league.ID, week, rows); err != nil {
			return err
		}
	}
	return tx.SetSettled(ctx, league.ID, now)
}

// rescoreLinkedWeek follows the undoing of a link. The week in which it was made
// may have been stored with both sides as one, and each must get their own points back.
func rescoreLinkedWeek(ctx context.Context, tx *store.Tx, link store.Link, keys []string) error {
	week := tx.Calendar().DayOf(link.At).First(domain.ThisWeek)
	ids, err := tx.LeaguesWithRows(ctx, week, keys)
	if err != nil {
		return err
	}
	for _, id := range ids {
		rows, err := tx.LeagueWeek(ctx, id, week)
		if err != nil {
			return err
		}
		if err := scoreWeek(ctx, tx.Reader, id, week, rows, time.Now()); err != nil {
			return err
		}
		if err := tx.PutLeagueWeek(ctx, id, week, rows); err != nil {
			return err
		}
	}
	return nil
}
