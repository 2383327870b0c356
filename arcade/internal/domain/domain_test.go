package domain_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

func TestPeriodsAreInUTCAndWeeksStartOnMonday(t *testing.T) {
	for moment, want := range map[string]string{
		"2026-03-01T23:59:59Z":      "2026-03-01 2026-02-23",
		"2026-03-02T00:00:00Z":      "2026-03-02 2026-03-02",
		"2026-03-02T08:00:00+09:00": "2026-03-01 2026-02-23",
	} {
		at, err := time.Parse(time.RFC3339, moment)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint((domain.Calendar{}).DayOf((domain.Calendar{}).PeriodStart(domain.Today, at)), " ", (domain.Calendar{}).DayOf((domain.Calendar{}).PeriodStart(domain.ThisWeek, at))); got != want {
			t.Errorf("%s is in the day and week of %s, want %s", moment, got, want)
		}
	}
}

func TestOnlyARefusalReachesThePlayer(t *testing.T) {
	if message, refused := domain.Explain(fmt.Errorf("saving: %w", domain.Refusal("taken"))); message != "taken" || !refused {
		t.Errorf("a wrapped refusal reads %q", message)
	}
	if message, refused := domain.Explain(errors.New("password=hunter2")); strings.Contains(message, "hunter2") || refused {
		t.Errorf("an internal error reads %q", message)
	}
}
