package domain

import "time"

// Date is for writing the day and counting from it. Only a Calendar knows when it begins.
func (d Day) Date() time.Time {
	date, _ := time.Parse(time.DateOnly, string(d))
	return date
}

func dayAt(date time.Time) Day { return Day(date.Format(time.DateOnly)) }

// First is the first day of the week, or the day, that holds this one.
func (d Day) First(period Period) Day { return dayAt(period.firstDate(d.Date())) }

// Add goes some weeks, or else some days, ahead or back.
func (d Day) Add(period Period, count int) Day {
	if period == ThisWeek {
		count *= 7
	}
	return dayAt(d.Date().AddDate(0, 0, count))
}

// Past reports whether the board's day or week is over.
func (b Board) Past(today Day) bool {
	return b.Date != "" && b.Date < today.First(b.Period)
}

// Undated is the board of the present day or week.
func (b Board) Undated() Board {
	b.Date = ""
	return b
}

// Shifted is the board some weeks or days later, though never after the
// present. From all time, it goes by days.
func (b Board) Shifted(count int, today Day) Board {
	if b.Period == AllTime {
		b.Period, b.Date = Today, today
	}
	if b.Date == "" {
		b.Date = today
	}
	if b.Date = b.Date.Add(b.Period, count); !b.Past(today) {
		return b.Undated()
	}
	return b
}

// When names the board's period, as "today" or "week of 2026-03-02".
func (b Board) When(today Day) string {
	switch {
	case !b.Past(today):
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
