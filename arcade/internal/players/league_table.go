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

// LeagueTable is the table of the week that holds a day. Until that week is
// settled, it is worked out from the league's present members and their dailies.
func (a *Account) LeagueTable(ctx context.Context, id domain.LeagueID, day domain.Day) (domain.LeagueTable, error) {
	r, now, week := a.registry, time.Now(), day.First(domain.ThisWeek)
	league, err := a.ownLeague(ctx, r.store.Reader, id)
	if err != nil {
		return domain.LeagueTable{}, err
	}
	table, err := r.tables.get(tableKey{id, week, r.Calendar().DayOf(now)}, func() (cachedTable, error) {
		return readLeagueTable(ctx, r.store.Reader, id, week, now)
	})
	table.League = league.League
	if hidden := func(row domain.LeagueRow) bool { return r.Hidden(row.Name) }; slices.ContainsFunc(table.Rows, hidden) {
		table.Rows = slices.DeleteFunc(slices.Clone(table.Rows), hidden)
	}
	return table, err
}

func readLeagueTable(ctx context.Context, from store.Reader, id domain.LeagueID, week domain.Day, now time.Time) (cachedTable, error) {
	table := cachedTable{domain.LeagueTable{Week: week, Over: weekOver(from.Calendar(), week, now)}, map[domain.PlayerID]bool{}}
	league, err := from.LeagueWithID(ctx, id)
	if err != nil {
		return table, err
	}
	members, err := activeMembers(ctx, from, id)
	if err != nil {
		return table, err
	}
	for i, m := range members {
		switch table.players[m.Player] = true; i {
		case 0:
			table.Owner = m.Name
		case 1:
			table.Heir = m.Name
		}
	}
	rows, err := leagueRows(ctx, from, league, week, now)
	if err != nil {
		return table, err
	}
	for _, row := range rows {
		table.Rows, table.players[row.Player] = append(table.Rows, row.LeagueRow), true
	}
	slices.SortFunc(table.Rows, func(a, b domain.LeagueRow) int {
		if a.Rank != b.Rank {
			return cmp.Compare(a.Rank, b.Rank)
		}
		return cmp.Compare(names.Key(a.Name), names.Key(b.Name))
	})
	switch {
	case !table.Over:
	case anyPoints(rows):
		table.Played, err = from.LeagueGame(ctx, id, week)
	default:
		table.Rows = nil
	}
	return table, err
}

func weekOver(calendar domain.Calendar, week domain.Day, at time.Time) bool {
	return week < calendar.DayOf(at).First(domain.ThisWeek)
}

// firstOpenWeek is the earliest in which, at some moment, a daily could still be saved.
func firstOpenWeek(calendar domain.Calendar, at time.Time) domain.Day {
	return calendar.DayOf(at.Add(-claimLife)).First(domain.ThisWeek)
}

func anyPoints(rows []store.LeagueRow) bool {
	return slices.ContainsFunc(rows, func(row store.LeagueRow) bool { return row.Points > 0 })
}

func leagueRows(ctx context.Context, from store.Reader, league store.League, week domain.Day, now time.Time) (rows []store.LeagueRow, err error) {
	calendar := from.Calendar()
	if weekOver(calendar, week, now) && weekOver(calendar, week, league.Settled) {
		// Sunday's last dailies end on Monday. A table that was stored before then fixes only who is in it.
		if rows, err = from.LeagueWeek(ctx, league.ID, week); err != nil || week < firstOpenWeek(calendar, league.Settled) {
			return rows, err
		}
	} else {
		members, err := activeMembers(ctx, from, league.ID)
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			rows = append(rows, store.LeagueRow{Key: m.Key, Others: m.Others, LeagueRow: domain.LeagueRow{Player: m.Player, Name: m.Name}})
		}
	}
	return rows, scoreWeek(ctx, from, league.ID, week, rows, now)
}

// scoreWeek gives rows their points and ranks, and sorts them.
func scoreWeek(ctx context.Context, from store.Reader, id domain.LeagueID, week domain.Day, rows []store.LeagueRow, now time.Time) error {
	dailies, err := from.LeagueDailies(ctx, id, week)
	awardPoints(rows, dailies, from.Calendar().DayOf(now))
	rankByPoints(rows)
	return err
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
