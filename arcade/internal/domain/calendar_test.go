package domain_test

import (
	"encoding/json"
	"testing"
	"time"
	_ "time/tzdata"

	"example.com/arcade/arcade/internal/domain"
)

func zone(t *testing.T, name string) *time.Location {
	t.Helper()
	found, err := time.LoadLocation(name)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestDaysFollowTheClocks(t *testing.T) {
	for _, c := range []struct {
		zone  string
		day   domain.Day
		start string
		hours float64
	}{
		{"Asia/Kathmandu", "2026-03-02", "2026-03-01 18:15", 24},
		{"America/Los_Angeles", "2026-03-08", "2026-03-08 08:00", 23},
		{"America/Los_Angeles", "2026-11-01", "2026-11-01 07:00", 25},
		{"America/Havana", "2024-03-10", "2024-03-10 05:00", 23},   // no midnight
		{"America/Havana", "2024-11-03", "2024-11-03 04:00", 25},   // two midnights
		{"America/Santiago", "2024-04-06", "2024-04-06 03:00", 25}, // back from midnight to 23:00
		{"Asia/Beirut", "2024-03-31", "2024-03-30 22:00", 23},      // no midnight, east of UTC
		{"Pacific/Apia", "2011-12-30", "2011-12-30 10:00", 0},      // no such day
	} {
		calendar := domain.NewCalendar(zone(t, c.zone))
		start := calendar.Start(c.day)
		got, hours := start.UTC().Format("2006-01-02 15:04"), calendar.End(c.day).Sub(start).Hours()
		if got != c.start || hours != c.hours || calendar.CutShort(c.day) != (c.hours == 0) {
			t.Errorf("%s in %s starts at %s and has %v hours, want %s and %v", c.day, c.zone, got, hours, c.start, c.hours)
		}
	}
}

func TestAChangeOfZoneKeepsThePastAndRepeatsNoDate(t *testing.T) {
	zones := []string{"UTC", "America/Los_Angeles", "Asia/Shanghai", "Pacific/Kiritimati", "Pacific/Pago_Pago"}
	for _, from := range zones {
		for _, to := range zones {
			for hour := 0; hour < 24; hour += 5 {
				now, before := time.Date(2026, 3, 7, hour, 0, 0, 0, time.UTC), domain.NewCalendar(zone(t, from))
				var after domain.Calendar
				// The first move is taken back before it begins.
				text, err := json.Marshal(before.Moved(zone(t, "Asia/Tokyo"), now).Moved(zone(t, to), now))
				if err != nil || json.Unmarshal(text, &after) != nil {
					t.Fatalf("cannot store %s: %v", text, err)
				}
				last := before.DayOf(now.Add(-48 * time.Hour))
				for at := now.Add(-48 * time.Hour); at.Before(now.Add(120 * time.Hour)); at = at.Add(time.Hour) {
					day := after.DayOf(at)
					switch {
					case day < last || at.Before(after.Start(day)) || !at.Before(after.End(day)):
						t.Fatalf("%s to %s at %v: %v is on %s, after %s", from, to, now, at, day, last)
					case at.Before(before.NextMidnight(now)) && day != before.DayOf(at):
						t.Fatalf("%s to %s at %v: %v has moved to %s", from, to, now, at, day)
					case at.Sub(now) > 75*time.Hour && string(day) != at.In(zone(t, to)).Format(time.DateOnly):
						t.Fatalf("%s to %s at %v: %v is still on %s", from, to, now, at, day)
					}
					last = day
				}
			}
		}
	}
}
