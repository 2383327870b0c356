package players

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Every bubble's clock starts at the same moment, so the second one's has gone back.
func TestBoardsAreRightAgainAfterAClockThatWasAYearAhead(t *testing.T) {
	p := sqlitePlace(t)
	synctest.Test(t, func(t *testing.T) {
		r := p.open(t)
		play(t, named(t, r, "ada"), 9)
		play(t, named(t, r, "bob"), 5)
		r.Close()
		time.Sleep(365 * 24 * time.Hour)
		play(t, p.open(t).Enter(ctx, key("bob")), 1)
	})
	synctest.Test(t, func(t *testing.T) {
		r := p.open(t)
		wantScores(t, r, "[ada 9 bob 5]")
		play(t, r.Enter(ctx, key("bob")), 7)
		wantScores(t, p.open(t), "[ada 9 bob 7]")

		// The same while the arcade runs.
		got(p.raw(t).Exec(`DELETE FROM bests WHERE period <> 'all'`))(t)
		r = p.open(t)
		wantScores(t, r, "[]")
		got(p.raw(t).Exec(`UPDATE meta SET value = '{"day":"2001-01-01"}' WHERE name = 'date'`))(t)
		r.watchDate("2001-01-01")
		time.Sleep(dateCheck + time.Second)
		wantScores(t, r, "[ada 9 bob 7]")
	})
}

func TestOneStartWithAWrongClockLosesNoBoardAndNoAttempt(t *testing.T) {
	const day = 24 * time.Hour
	for _, wrong := range []time.Duration{0, 9 * day, 375 * day} {
		p := sqlitePlace(t)
		at := func(since time.Duration, do func(*testing.T, *Registry)) {
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(since)
				do(t, p.open(t))
			})
		}
		at(10*day, func(t *testing.T, r *Registry) {
			ada := named(t, r, "ada")
			play(t, ada, 9)
			playDaily(t, ada, 1)
		})
		at(wrong, func(*testing.T, *Registry) {})
		at(10*day+time.Hour, func(t *testing.T, r *Registry) {
			wantScores(t, r, "[ada 9]")
			refused(t, claim(r.Enter(ctx, key("ada"))), oneTry)
		})
	}
}

func wantScores(t *testing.T, r *Registry, want string) {
	t.Helper()
	for _, period := range []domain.Period{domain.Today, domain.ThisWeek} {
		var scores []any
		for _, entry := range r.Boards().Page(domain.Board{Game: "snake", Mode: "classic", Period: period}, 0, 10) {
			scores = append(scores, entry.Name, entry.Score)
		}
		same(t, fmt.Sprint(scores), want)
	}
}
