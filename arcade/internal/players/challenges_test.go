package players

import (
	"fmt"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func TestChallengesInSQLite(t *testing.T) { testChallenges(t, sqlitePlace(t)) }

func TestChallengesInPostgres(t *testing.T) {
	testChallenges(t, place{"pgx", pgtest.Start(t).NewDatabase(t)})
}

func testChallenges(t *testing.T, p place) {
	r := p.openWith(t, Options{NoRateLimits: true})
	ada, bob, cy := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "cy")
	raced := play(t, ada, 10).Run
	try := func(a *Account, score int) domain.Run {
		run := snake(score)
		run.Ranked, run.Challenged = false, raced.ID
		return got(a.Save(ctx, run, nil))(t).Run
	}
	challenges := func(a *Account, onlyNew bool) string {
		var rows []string
		for _, c := range got(a.Challenges(ctx, onlyNew, 100))(t) {
			rows = append(rows, fmt.Sprintf("%s %d:%d new=%t", c.Attempt.Name, c.Attempt.Score, c.Run.Score, c.New))
		}
		return strings.Join(rows, ", ")
	}
	table := func(a *Account, top int) string {
		var rows []string
		for _, c := range got(a.Challengers(ctx, raced.ID, top))(t) {
			rows = append(rows, fmt.Sprintf("#%d %s %d x%d", c.Rank, c.Name, c.Score, c.Tries))
		}
		return strings.Join(rows, ", ")
	}

	same(t, got(r.Improves(ctx, try(bob, 12)))(t), true)
	same(t, got(r.Improves(ctx, try(bob, 3)))(t), false)
	try(ada, 5)
	last := try(cy, 10)
	same(t, challenges(ada, true), "cy 10:10 new=true, bob 12:10 new=true")
	same(t, challenges(bob, false), "")
	same(t, table(bob, 100), "#1 bob 12 x2, #2 cy 10 x1, #3 ada 5 x1")
	same(t, table(ada, 1), "#1 bob 12 x2, #3 ada 5 x1")
	same(t, got(r.Tries(ctx, bob.Player().ID, ada.Player().ID))(t), domain.Tries{Made: 2, Won: 1})
	same(t, got(r.Tries(ctx, cy.Player().ID, ada.Player().ID))(t), domain.Tries{Made: 1})
	same(t, got(r.Tries(ctx, ada.Player().ID, bob.Player().ID))(t), domain.Tries{})

	ok(t, r.MarkTold(ctx, got(ada.Challenges(ctx, true, 1))(t)))
	ok(t, bob.Rename(ctx, "rob"))
	same(t, challenges(ada, true), "rob 12:10 new=true")
	same(t, challenges(ada, false), "rob 12:10 new=true, cy 10:10 new=false, rob 3:10 new=false")

	duel := snake(1)
	duel.Mode, duel.Ranked, duel.Opponent = "duel", false, "cy"
	id := got(ada.Save(ctx, duel, nil))(t).Run.ID
	ok(t, cy.Rename(ctx, "cyd"))
	same(t, got(ada.DuelsAgainst(ctx, "cyd", 100))(t), []string{id})

	// Once the two are one player, nobody is told of their own attempts.
	link(t, ada, bob)
	same(t, challenges(bob, false), "cyd 10:10 new=false")
	ok(t, failure(ada.Unlink(ctx, key("bob"))))
	same(t, challenges(ada, true), "rob 12:10 new=true")

	ok(t, r.RemoveRun(ctx, last.ID))
	ok(t, failure(bob.Forget(ctx)))
	same(t, challenges(ada, false), "")
	same(t, table(ada, 100), "#1 ada 5 x1")

	for range 12 {
		try(cy, 11)
	}
	same(t, challenges(ada, false), "cyd 11:10 new=true"+strings.Repeat(", cyd 11:10 new=false", 9))
	ok(t, r.RemoveRun(ctx, raced.ID))
	same(t, challenges(ada, false), "")
	same(t, got(r.Tries(ctx, cy.Player().ID, ada.Player().ID))(t), domain.Tries{})
}
