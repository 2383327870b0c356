package players

import (
	"testing"
	"time"
)

func testPurgeForgetsRanks(t *testing.T, p place) {
	r := p.open(t)
	ada, eve := named(t, r, "ada"), named(t, r, "eve")
	play(t, ada, 5)
	play(t, eve, 99)
	ok(t, eve.RememberRanks(ctx))
	_, runs, err := r.Purge(ctx, "eve")
	ok(t, err)
	play(t, eve, 1)
	same(t, [2]int{runs, len(got(eve.Overtaken(ctx))(t))}, [2]int{1, 0})
}

func testIdleGuests(t *testing.T, p place) {
	r := p.open(t)
	play(t, named(t, r, "ada"), 9)
	guests := map[int]*Account{}
	for score := 1; score <= 4; score++ {
		guests[score] = r.Enter(ctx, "")
		play(t, guests[score], score)
	}
	// The first has a code from before there was a limit, and the second one that promises an hour.
	ok(t, failure(guests[1].LinkCode(ctx)))
	r.options.KeepGuests = time.Hour
	ok(t, failure(guests[2].LinkCode(ctx)))
	db := p.raw(t)
	got(db.Exec(`UPDATE runs SET at = at - 7200000000000`))(t)
	got(db.Exec(`UPDATE players SET created = created - 7200000000000`))(t)
	play(t, guests[3], 0)

	same(t, got(r.deleteIdleGuests(ctx))(t), 2)
	same(t, top(r, classic), "ada 9, "+guests[3].Player().Name+" 3, "+guests[2].Player().Name+" 2")
	same(t, [2]int{p.count(t, "players"), p.count(t, "runs")}, [2]int{3, 4})
}
