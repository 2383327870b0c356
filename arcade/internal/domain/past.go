package domain

import "time"

// Start is the midnight that begins the day.
func (d Day) Start() time.Time { return d.End().AddDate(0, 0, -1) }

// First is the first day of the week, or the day, that holds this one.
func (d Day) First(period Period) Day { return DayOf(period.Start(d.Start())) }

// Add goes some weeks, or else some days, ahead or back.
func (d Day) Add(period Period, count int) Day {
	if period == ThisWeek {
		count *= 7
	}
	return DayOf(d.Start().AddDate(0, 0, count))
}

// Past reports whether the board's day or week is over.
func (b Board) Past(now time.Time) bool {
	return b.Date != "" && b.Date.Start().Before(b.Period.Start(now))
}

// Undated is the board of the present day or week.
func (b Board) Undated() Board {
	b.Date = ""
	return b
}

// Shifted is the board some weeks or days later, though never after the
// present. From all time, it goes by days.
func (b Board) Shifted(count int, now time.Time) Board {
	today := DayOf(now)
	if b.Period == AllTime {
		b.Period, b.Date = Today, today
	}
	if b.Date == "" {
		b.Date = today
	}
	if b.Date = b.Date.Add(b.Period, count); !b.Past(now) {
		return b.Undated()
	}
	return b
}

// When names the board's period, as "today" or "week of 2026-03-02".
func (b Board) When(now time.Time) string {
	switch {
	case !b.Past(now):
		return b.Period.Words()
	case b.Period == ThisWeek:
		return "week of " + string(b.Date.First(ThisWeek))
	}
	return string(b.Date)
}

// Ranking is the top of a board as it was read.
type Ranking struct {
	Board   Board
	Entries []Entry
	// Size counts all who are on the board.
	Size int
	// Mine is the reader's entry, however far down; its Rank is 0 if they have none.
	Mine Entry
	// Earliest marks everyone's past board if its mode was never played before it.
	Earliest bool
}

// EntriesJSON lists some rankings' entries, as programs get them from every front.
func EntriesJSON(rankings []Ranking) []EntryJSON {
	listed := []EntryJSON{}
	for _, ranking := range rankings {
		for _, entry := range ranking.Entries {
			listed = append(listed, entry.JSON(ranking.Board))
		}
	}
	return listed
}
