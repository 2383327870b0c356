package domain

import "time"

// Period is the stretch of time that a board covers.
type Period string

// The periods, as players name them.
const (
	AllTime  Period = "all"
	ThisWeek Period = "week"
	Today    Period = "day"
)

// Periods lists every period, the longest first.
func Periods() []Period { return []Period{AllTime, ThisWeek, Today} }

// Start is when the period that holds t began. Days and weeks are in UTC, and
// weeks start on Monday.
func (p Period) Start(t time.Time) time.Time {
	day := t.UTC().Truncate(24 * time.Hour)
	switch p {
	case Today:
		return day
	case ThisWeek:
		return day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
	default:
		return time.Time{}
	}
}

// Board names one ranking.
type Board struct {
	Game   string
	Mode   string
	Period Period
	Bots   bool
}

// Entry is a player's best run on a board, or their rating on a duel board.
type Entry struct {
	// Rank counts from 1.
	Rank    int
	Player  PlayerID
	Name    string
	Score   int
	Elapsed time.Duration
	// Run is empty on a duel board.
	Run string
	At  time.Time
}

// Placing is an entry and the board that it is on.
type Placing struct {
	Board Board
	Entry
}
