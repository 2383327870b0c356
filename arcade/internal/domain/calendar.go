package domain

import (
	"encoding/json"
	"slices"
	"sort"
	"time"
)

// Calendar says when each day begins. Its zero value is UTC, and it never changes in place.
//
// It remembers the zones that the arcade has had, so that every date is one
// unbroken stretch of time, which a later change of zone leaves as it was.
type Calendar struct{ eras []era }

// era is the time in one zone. Dates in this file are midnights in UTC, as from Day.Date.
type era struct {
	zone *time.Location
	// first is the date that begins at start, whatever the zone's clocks then say.
	first, start time.Time
}

// NewCalendar has always been in one zone.
func NewCalendar(zone *time.Location) Calendar {
	if zone == time.UTC {
		return Calendar{}
	}
	return Calendar{[]era{{zone: zone}}}
}

// Moved is the calendar after a change of zone. Today ends when it was going to,
// and tomorrow is as much longer or shorter as it takes to end at the new midnight.
func (c Calendar) Moved(zone *time.Location, now time.Time) Calendar {
	begun := Calendar{slices.DeleteFunc(slices.Clone(c.eras), func(e era) bool { return e.start.After(now) })}
	if begun.Zone().String() == zone.String() {
		return begun
	}
	tomorrow := begun.date(now).AddDate(0, 0, 1)
	return Calendar{append(begun.eras, era{zone, tomorrow, begun.start(tomorrow)})}
}

// Zone is the latest zone, in which times are shown.
func (c Calendar) Zone() *time.Location {
	if len(c.eras) == 0 {
		return time.UTC
	}
	return c.eras[len(c.eras)-1].zone
}

// ZoneStart is when the first day in Zone begins. It is zero if there has been no other zone.
func (c Calendar) ZoneStart() time.Time {
	if len(c.eras) == 0 {
		return time.Time{}
	}
	return c.eras[len(c.eras)-1].start
}

// Format writes a moment as the zone's clocks show it.
func (c Calendar) Format(t time.Time, layout string) string { return t.In(c.Zone()).Format(layout) }

// ZoneWords names the zone in a sentence, as "UTC" or "Asia/Shanghai time".
func (c Calendar) ZoneWords() string {
	if c.Zone() == time.UTC {
		return "UTC"
	}
	return c.Zone().String() + " time"
}

// ClockWords is a moment's time of day in a sentence, as "midnight UTC" or "02:10 UTC".
func (c Calendar) ClockWords(t time.Time) string {
	clock := c.Format(t, "15:04")
	if clock == "00:00" {
		clock = "midnight"
	}
	return clock + " " + c.ZoneWords()
}

// DayOf is the day on which a moment falls.
func (c Calendar) DayOf(t time.Time) Day { return dayAt(c.date(t)) }

// Today is the day on which the present falls.
func (c Calendar) Today() Day { return c.DayOf(time.Now()) }

// Start is a day's first moment. A day that the zone skips starts as it ends.
func (c Calendar) Start(day Day) time.Time { return c.start(day.Date()) }

// End is when the next day starts.
func (c Calendar) End(day Day) time.Time { return c.Start(day.Add(Today, 1)) }

// NextMidnight is when the day after t's begins.
func (c Calendar) NextMidnight(t time.Time) time.Time { return c.start(c.date(t).AddDate(0, 0, 1)) }

// PeriodStart is when the period that holds t began.
func (c Calendar) PeriodStart(period Period, t time.Time) time.Time {
	if period != Today && period != ThisWeek {
		return time.Time{}
	}
	return c.start(period.firstDate(c.date(t)))
}

// CutShort reports whether a day was skipped, or lost hours to a change of zone.
func (c Calendar) CutShort(day Day) bool {
	start := c.Start(day)
	length := c.End(day).Sub(start)
	return length == 0 || length < 24*time.Hour && slices.ContainsFunc(c.eras, func(e era) bool { return e.start.Equal(start) })
}

func (c Calendar) date(t time.Time) time.Time {
	for _, e := range slices.Backward(c.eras) {
		if !t.Before(e.start) {
			return later(e.first, dateIn(e.zone, t))
		}
	}
	return dateIn(time.UTC, t)
}

func (c Calendar) start(date time.Time) time.Time {
	for _, e := range slices.Backward(c.eras) {
		switch {
		case date.Equal(e.first):
			return e.start
		case date.After(e.first):
			return later(e.start, midnightIn(e.zone, date))
		}
	}
	return date
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func offsetIn(zone *time.Location, t time.Time) time.Duration {
	_, seconds := t.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}

func dateIn(zone *time.Location, t time.Time) time.Time {
	return t.UTC().Add(offsetIn(zone, t)).Truncate(24 * time.Hour)
}

// midnightIn is when a zone's clocks first reach a date. time.Date gives no
// such promise where they change at midnight, which then comes twice or never.
func midnightIn(zone *time.Location, date time.Time) time.Time {
	// Every zone is from 14 hours ahead of UTC to 12 behind.
	before, after := offsetIn(zone, date.Add(-15*time.Hour)), offsetIn(zone, date.Add(13*time.Hour))
	second := func(n int) time.Time { return date.Add(time.Duration(n)*time.Second - max(before, after)) }
	return second(sort.Search(int((before-after).Abs()/time.Second), func(n int) bool { return !dateIn(zone, second(n)).Before(date) }))
}

type eraJSON struct {
	Zone  string    `json:"zone"`
	First Day       `json:"first"`
	Start time.Time `json:"start"`
}

// MarshalJSON lists the zones, each with its first day and when that began.
func (c Calendar) MarshalJSON() ([]byte, error) {
	listed := make([]eraJSON, len(c.eras))
	for i, e := range c.eras {
		listed[i] = eraJSON{e.zone.String(), dayAt(e.first), e.start}
	}
	return json.Marshal(listed)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (c *Calendar) UnmarshalJSON(text []byte) error {
	var listed []eraJSON
	if err := json.Unmarshal(text, &listed); err != nil {
		return err
	}
	eras := make([]era, len(listed))
	for i, e := range listed {
		zone, err := time.LoadLocation(e.Zone)
		if err != nil {
			return err
		}
		eras[i] = era{zone, e.First.Date(), e.Start}
	}
	c.eras = eras
	return nil
}
