package players

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

// A week's table is worked out from the league's present members and their
// dailies. So that a finished week keeps its table, the league is settled before
// any of that changes: its finished weeks are stored, and from then on only read.

// LeagueTable is the table of the week that holds a day.
func (a *Account) LeagueTable(ctx context.Context, id domain.LeagueID, day domain.Day) (domain.LeagueTable, error) {
	league, err := a.ownLeague(ctx, a.registry.store.Reader, id)
	if err != nil {
		return domain.LeagueTable{}, err
	}
	now, week := time.Now(), day.First(domain.ThisWeek)
	rows, err := leagueRows(ctx, a.registry.store.Reader, league, week, now)
	table := domain.LeagueTable{League: league.League, Week: week, Over: weekOver(week, now)}
	for _, row := range rows {
		if !a.registry.Hidden(row.Name) {
			table.Rows = append(table.Rows, row.LeagueRow)
		}
	}
	if table.Over && !anyPoints(rows) {
		table.Rows = nil
	}
	slices.SortFunc(table.Rows, func(a, b domain.LeagueRow) int {
		if a.Rank != b.Rank {
			return cmp.Compare(a.Rank, b.Rank)
		}
		return cmp.Compare(names.Key(a.Name), names.Key(b.Name))
	})
	// Settling once a week keeps a later change from holding up the saves for long.
	if firstOpenWeek(league.Settled) != firstOpenWeek(now) {
		go a.settleLeagues()
	}
	return table, err
}

// settleLeagues may fail: the tables are right without it.
func (a *Account) settleLeagues() {
	_ = a.registry.writeAlone(a.registry.life, func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		return settleLeagues(ctx, tx, a.member.key)
	})
}

func weekOver(week domain.Day, at time.Time) bool {
	return week < domain.DayOf(at).First(domain.ThisWeek)
}

// firstOpenWeek is the earliest in which, at some moment, a daily could still be saved.
func firstOpenWeek(at time.Time) domain.Day {
	return domain.DayOf(at.Add(-claimLife)).First(domain.ThisWeek)
}

func anyPoints(rows []store.LeagueRow) bool {
	return slices.ContainsFunc(rows, func(row store.LeagueRow) bool { return row.Points > 0 })
}

func leagueRows(ctx context.Context, from store.Reader, league store.League, week domain.Day, now time.Time) (rows []store.LeagueRow, err error) {
	if weekOver(week, now) && weekOver(week, league.Settled) {
		// Sunday's last dailies end on Monday. A table that was stored before then fixes only who is in it.
		if rows, err = from.LeagueWeek(ctx, league.ID, week); err != nil || week < firstOpenWeek(league.Settled) {
			return rows, err
		}
	} else {
		members, err := activeMembers(ctx, from, league.ID)
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			rows = append(rows, store.LeagueRow{Key: m.Key, LeagueRow: domain.LeagueRow{Player: m.Player, Name: m.Name}})
		}
	}
	dailies, err := from.LeagueDailies(ctx, league.ID, week)
	awardPoints(rows, dailies, domain.DayOf(now))
	rankByPoints(rows)
	return rows, err
}

func activeMembers(ctx context.Context, from store.Reader, id domain.LeagueID) ([]store.LeagueMember, error) {
	members, err := from.LeagueMembers(ctx, id)
	return slices.DeleteFunc(members, func(m store.LeagueMember) bool { return m.Banned }), err
}

// awardPoints gives the best of N members N points in each daily, the next N-1, and so on. The runs come best first.
func awardPoints(rows []store.LeagueRow, runs []domain.Run, today domain.Day) {
	byPlayer := make(map[domain.PlayerID]*store.LeagueRow, len(rows))
	for i := range rows {
		rows[i].Points, byPlayer[rows[i].Player] = 0, &rows[i]
	}
	ahead := map[daily]int{}
	for _, run := range runs {
		row, played := byPlayer[run.Player], daily{run.Game, run.Day}
		if row == nil {
			continue
		}
		points := len(rows) - ahead[played]
		ahead[played]++
		if row.Points += points; run.Day == today {
			if row.Today == nil {
				row.Today = map[string]domain.LeagueDaily{}
			}
			row.Today[run.Game] = domain.LeagueDaily{Score: run.Score, Points: points, Bot: run.Bot}
		}
	}
}

func rankByPoints(rows []store.LeagueRow) {
	slices.SortFunc(rows, func(a, b store.LeagueRow) int { return cmp.Compare(b.Points, a.Points) })
	for i := range rows {
		if rows[i].Rank = i + 1; i > 0 && rows[i].Points == rows[i-1].Points {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}

// settleLeagues comes before any change to who a key's player is, or to their past dailies.
func settleLeagues(ctx context.Context, tx *store.Tx, key string) error {
	leagues, err := tx.OwnLeagues(ctx, key)
	for i := 0; i < len(leagues) && err == nil; i++ {
		err = settleLeague(ctx, tx, leagues[i])
	}
	return err
}

func settleLeague(ctx context.Context, tx *store.Tx, league store.League) error {
	now := time.Now()
	for week := firstOpenWeek(league.Settled); weekOver(week, now); week = week.Add(domain.ThisWeek, 1) {
		rows, err := leagueRows(ctx, tx.Reader, league, week, now)
		if err != nil {
			return err
		}
		if week < firstOpenWeek(now) && !anyPoints(rows) {
			rows = nil
		}
		if err := tx.PutLeagueWeek(ctx, league.ID, week, rows); err != nil {
			return err
		}
	}
	return tx.SetSettled(ctx, league.ID, now)
}
