package players

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Fake time starts on a Saturday.
const untilMonday = 48 * time.Hour

func TestLastWeekSurvivesAForgetOrALinkEarlyOnMonday(t *testing.T) {
	for change, want := range map[string]string{"forget": "1 cy 5, 2 ada 3", "link": "1 cy 5, 2 ada 3, 2 bob 3"} {
		synctest.Test(t, func(t *testing.T) {
			r := sqlitePlace(t).open(t)
			ada, bob, cy := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "cy")
			league, day := newLeague(t, ada, bob, cy), today()
			for a, scores := range map[*Account][2]int{ada: {1, 1}, bob: {9, 0}, cy: {5, 5}} {
				dailyOn(t, a, day, snake(scores[0]))
				other := snake(scores[1])
				other.Game = "24"
				dailyOn(t, a, day, other)
			}
			time.Sleep(untilMonday + 30*time.Minute)
			same(t, tableOn(t, ada, league, day), "1 cy 5, 2 ada 3, 2 bob 3")
			if change == "forget" {
				got(bob.Forget(ctx))(t)
			} else {
				link(t, bob, cy)
				got(bob.Unlink(ctx, cy.Fingerprint()))(t)
			}
			same(t, tableOn(t, ada, league, day), want)
			time.Sleep(24 * time.Hour)
			same(t, tableOn(t, ada, league, day), want)
		})
	}
}

func TestUndoingALinkGivesEachSideTheirFinishedWeek(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		r := p.open(t)
		ada, bob, cy := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "cy")
		league, day := newLeague(t, ada, bob, cy), today()
		dailyOn(t, cy, day, snake(9))
		dailyOn(t, ada, day, snake(1))
		link(t, bob, cy)
		time.Sleep(untilMonday + 12*time.Hour)
		same(t, len(got(r.store.LeagueWeek(ctx, league.ID, day.First(domain.ThisWeek)))(t)), 2) // stored overnight, unasked
		same(t, tableOn(t, ada, league, day), "1 bob 2, 2 ada 1")
		got(cy.Unlink(ctx, bob.Fingerprint()))(t)
		same(t, tableOn(t, ada, league, day), "1 cy 3, 2 ada 2, 3 bob 0")
		same(t, got(ada.LeagueTable(ctx, league.ID, day))(t).Played, "snake")

		got(cy.Forget(ctx))(t)
		table := got(ada.LeagueTable(ctx, league.ID, day))(t)
		same(t, table.HasGap(), true)
		same(t, table.Winners(), "a player who is no longer listed")
	})
}
