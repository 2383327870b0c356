package main

import (
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
)

func TestEveryDurationTakesTheSameForms(t *testing.T) {
	const day = 24 * time.Hour
	parse := func(typed string) (serveCommand, error) {
		t.Setenv("ARCADE_IDLE_TIMEOUT", typed)
		var parsed commands
		_, err := kong.Must(&parsed, serveDefaults(), durations()).Parse([]string{"serve", "--keep-guests", typed})
		return parsed.Serve, err
	}
	for typed, want := range map[string]time.Duration{
		"0": 0, "1500ms": 1500 * time.Millisecond, "1.5h": 90 * time.Minute, "30D": 30 * day, "2w": 14 * day, "1d 12h\r": 36 * time.Hour,
	} {
		if got, err := parse(typed); err != nil || got.KeepGuests != want || got.IdleTimeout != want {
			t.Errorf("%q gives %v and %v, and %v; want %v", typed, got.KeepGuests, got.IdleTimeout, err, want)
		}
	}
	for _, typed := range []string{"30", "soon", "30 days"} {
		if _, err := parse(typed); err == nil || !strings.Contains(err.Error(), "like 90s, 10m, 2h or 30d") {
			t.Errorf("%q gives %v", typed, err)
		}
	}
}
