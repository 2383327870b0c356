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

		// The same while the arcade runs: all that it can notice is that it has seen a later date.
		got(p.raw(t).Exec(`DELETE FROM bests WHERE period <> 'all'`))(t)
		r = p.open(t)
		wantScores(t, r, "[]")
		r.watchDate("2001-01-01")
		time.Sleep(dateCheck + time.Second)
		wantScores(t, r, "[ada 9 bob 7]")
	})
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
