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

// Words names the period in a sentence.
func (p Period) Words() string {
	return map[Period]string{AllTime: "all time", ThisWeek: "this week", Today: "today"}[p]
}

// firstDate is the first of the week, or the day, that holds a date. Weeks start on Monday.
func (p Period) firstDate(date time.Time) time.Time {
	switch p {
	case Today:
		return date
	case ThisWeek:
		return date.AddDate(0, 0, -(int(date.Weekday())+6)%7)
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
	// Date, if set, picks the day or the week. The leaderboard has only boards without one.
	Date Day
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

// Overtake is a fall on an all-time board between two visits.
type Overtake struct {
	Board Board
	// By is the latest to have gone past.
	By       string
	From, To int
}

// EntryJSON is an entry as programs get it, over SSH and from the web.
type EntryJSON struct {
	Rank  int    `json:"rank"`
	Name  string `json:"name"`
	Game  string `json:"game"`
	Mode  string `json:"mode"`
	Score int    `json:"score"`
	// Run is null on a rating's board.
	Run *string `json:"run"`
	At  string  `json:"at"`
}

// JSON lists an entry of a board.
func (e Entry) JSON(board Board) EntryJSON {
	listed := EntryJSON{Rank: e.Rank, Name: e.Name, Game: board.Game, Mode: board.Mode, Score: e.Score, At: e.At.UTC().Format(time.RFC3339)}
	if e.Run != "" {
		listed.Run = &e.Run
	}
	return listed
}
