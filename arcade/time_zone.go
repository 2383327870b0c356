package arcade

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // a container has no zones of its own

	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

var zoneWord = regexp.MustCompile(`[a-z]+`)

// timeZone finds a zone by its name, which may be in any case and have spaces for underscores.
func timeZone(typed string) (*time.Location, error) {
	parts := strings.Split(hostText(typed), "/")
	for i, part := range parts {
		parts[i] = strings.Join(strings.Fields(part), "_")
	}
	exact := strings.Join(parts, "/")
	lower := names.Word(exact)
	switch lower {
	case "", "utc", "etc/utc":
		return time.UTC, nil
	case "local", "localtime":
		return nil, fmt.Errorf("--time-zone: %q may differ between machines; name the zone, such as Asia/Shanghai", typed)
	}
	usual := zoneWord.ReplaceAllStringFunc(lower, func(word string) string {
		switch word {
		case "of", "au", "es":
			return word
		case "us", "gmt":
			return strings.ToUpper(word)
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
	for _, name := range []string{usual, exact, strings.ToUpper(lower)} {
		if zone, err := time.LoadLocation(name); err == nil {
			return zone, nil
		}
	}
	return nil, fmt.Errorf("--time-zone: %q is not a time zone such as UTC, Asia/Shanghai or America/Los_Angeles", typed)
}

// setZone stores the zone for all nodes, and tells the host if days do not follow it yet.
func (s *server) setZone(ctx context.Context, records *store.Store) error {
	zone, _ := timeZone(s.TimeZone)
	if err := records.SetZone(ctx, zone); err != nil {
		return fmt.Errorf("cannot set the time zone: %w", err)
	}
	if err := records.LoadCalendar(ctx); err != nil {
		return err
	}
	calendar := records.Calendar()
	if from := calendar.ZoneStart(); from.After(time.Now()) {
		s.log.Warn("the time zone has changed; today ends as it was going to, and the next day at the new midnight",
			"zone", zone.String(), "today_ends", calendar.Format(from, time.RFC3339))
	}
	return nil
}
