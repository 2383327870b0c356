package service

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/players"
)

// ErrLeagueNeedsKey tells a guest how to get one.
const ErrLeagueNeedsKey = players.ErrLeagueNeedsKey

// LeagueRule says how a table is scored. Its last sentence is left open for the time zone.
const LeagueRule = "In each daily, the best of a league's N members gets N points, the next N-1, and so on. " +
	"No score gets none, and programs' runs come after people's. Weeks start on Monday"

// LeagueGap explains a table that HasGap.
const LeagueGap = "A missing rank is a player since forgotten, banned or linked."

// Leagues lists the visitor's, the oldest first. It may wait.
func (v *Visit) Leagues() ([]domain.League, error) { return v.account.Leagues(v.ctx) }

// League finds one of the visitor's own by its code or its name. It may wait.
func (v *Visit) League(code string) (domain.League, error) { return v.account.League(v.ctx, code) }

// CreateLeague makes one that the visitor owns. It may wait.
func (v *Visit) CreateLeague(name string) (domain.League, error) {
	return v.account.CreateLeague(v.ctx, name)
}

// JoinLeague makes the visitor a member. It may wait.
func (v *Visit) JoinLeague(code string) (domain.League, error) {
	return v.account.JoinLeague(v.ctx, code)
}

// LeaveLeague takes the visitor out. It may wait.
func (v *Visit) LeaveLeague(id domain.LeagueID) error { return v.account.LeaveLeague(v.ctx, id) }

// RemoveFromLeague is for the owner, and returns the name as its player spells it. It may wait.
func (v *Visit) RemoveFromLeague(id domain.LeagueID, name string) (string, error) {
	return v.account.RemoveFromLeague(v.ctx, id, name)
}

// RecodeLeague is for the owner, and returns the new code. It may wait.
func (v *Visit) RecodeLeague(id domain.LeagueID) (string, error) {
	return v.account.RecodeLeague(v.ctx, id)
}

// RenameLeague is for the owner, and returns the new name. It may wait.
func (v *Visit) RenameLeague(id domain.LeagueID, name string) (string, error) {
	return v.account.RenameLeague(v.ctx, id, name)
}

// DeleteLeague is for the owner. It may wait.
func (v *Visit) DeleteLeague(id domain.LeagueID) error { return v.account.DeleteLeague(v.ctx, id) }

// LeagueWeek is a table, and for the present week the table before it.
type LeagueWeek struct {
	domain.LeagueTable
	Last domain.LeagueTable
}

// LeagueWeek reads the week that holds a day, or for "" this one. It may wait.
func (v *Visit) LeagueWeek(id domain.LeagueID, day domain.Day) (week LeagueWeek, err error) {
	if day == "" {
		day = v.Service.Calendar().Today()
	}
	err = v.inTurn(func(ctx context.Context) (err error) {
		if week.LeagueTable, err = v.account.LeagueTable(ctx, id, day); err == nil && !week.Over {
			week.Last, err = v.account.LeagueTable(ctx, id, day.Add(domain.ThisWeek, -1))
		}
		return err
	})
	return week, err
}

// JoinLeagueCommand is the line to give to whoever should join.
func (s *Service) JoinLeagueCommand(league domain.League) string {
	return s.Command("league join "+league.Code, false)
}
