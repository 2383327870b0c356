package domain

import "fmt"

// LeagueID identifies a league for good, whereas its code can change. It is never shown.
type LeagueID int64

// League is a lasting private group of players.
type League struct {
	ID LeagueID
	// Name is safe to print.
	Code, Name string
	// Members counts the players who are in it and not banned.
	Members int
	// Owner is the one of them who has been in it longest, or 0 if all are banned.
	Owner PlayerID
}

// LeagueTable is the points of one week.
type LeagueTable struct {
	League League
	// Week is its Monday.
	Week Day
	// Over is set for an earlier week than this one. That has no rows if nobody scored.
	Over bool
	// Rows are shared by all who read the table, and must not be changed.
	Rows []LeagueRow
	// Owner and Heir name the present owner, and whoever would be next.
	Owner, Heir string
	// Played is, for an earlier week, a game whose dailies a member scored in.
	Played string
}

// LeagueRow is a member's week.
type LeagueRow struct {
	// Rank counts from 1, and is shared by equal points.
	Rank   int
	Player PlayerID
	Name   string
	Points int
	// Today has, by game, the dailies in which they have scored today. It is nil in an earlier week.
	Today map[string]LeagueDaily
}

// LeagueDaily is a member's score in a daily, and the points that it earns.
type LeagueDaily struct {
	Score, Points int
	Bot           bool
}

// Leaders are the rows of the first rank, once they have scored.
func (t LeagueTable) Leaders() []LeagueRow {
	count := 0
	for count < len(t.Rows) && t.Rows[count].Rank == 1 && t.Rows[count].Points > 0 {
		count++
	}
	return t.Rows[:count]
}

// Winners names the leaders, as "ada and bob", or is "" if there are none.
func (t LeagueTable) Winners() string {
	switch leaders := t.Leaders(); len(leaders) {
	case 0:
		if len(t.Rows) > 0 && t.Rows[0].Rank > 1 {
			return "a player who is no longer listed"
		}
		return ""
	case 1:
		return leaders[0].Name
	case 2:
		return leaders[0].Name + " and " + leaders[1].Name
	default:
		return fmt.Sprintf("%s and %d others", leaders[0].Name, len(leaders)-1)
	}
}

// HasGap reports whether a rank is missing, since its player was later forgotten, banned or linked to another.
func (t LeagueTable) HasGap() bool {
	for i, row := range t.Rows {
		if row.Rank > i+1 {
			return true
		}
	}
	return false
}
