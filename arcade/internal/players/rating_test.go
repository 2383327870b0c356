package players

import (
	"testing"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine"
)

func TestElo(t *testing.T) {
	for _, c := range []struct {
		before [2]int
		winner engine.Seat
		after  [2]int
	}{
		{[2]int{1200, 1200}, 0, [2]int{1216, 1184}},
		{[2]int{1200, 1200}, 1, [2]int{1184, 1216}},
		{[2]int{1200, 1200}, engine.Nobody, [2]int{1200, 1200}},
		// 400 points ahead is ten to one.
		{[2]int{1600, 1200}, 0, [2]int{1603, 1197}},
		{[2]int{1600, 1200}, 1, [2]int{1571, 1229}},
		{[2]int{1600, 1200}, engine.Nobody, [2]int{1587, 1213}},
	} {
		same(t, elo(c.before, c.winner), c.after)
	}
}

func testRatings(t *testing.T, p place) {
	r := p.open(t)
	ada, bob, phone := named(t, r, "ada"), named(t, r, "bob"), r.Enter(ctx, key("phone"))
	link(t, ada, phone)
	for _, unrated := range []*Account{r.Enter(ctx, ""), r.Enter(ctx, key("ada")), phone, nil} {
		same(t, duel(t, ada, unrated), Rating{})
	}
	same(t, duel(t, ada, bob), Rating{Rated: true, Before: [2]int{1200, 1200}, After: [2]int{1216, 1184}})
	same(t, duel(t, bob, phone), Rating{Rated: true, Before: [2]int{1184, 1216}, After: [2]int{1201, 1199}})
	same(t, got(r.Rate(ctx, "24", [2]*Account{ada, bob}, engine.Nobody))(t).Rated, true)
	same(t, duel(t, bob, ada), Rating{})
	board := duels
	for _, board.Period = range domain.Periods() {
		same(t, top(r, board), "bob 1201, ada 1199")
	}
	p.agrees(t, r)

	ok(t, failure(bob.Forget(ctx)))
	same(t, duel(t, ada, bob), Rating{})
	same(t, duel(t, ada, r.Enter(ctx, key("new"))).Before, [2]int{1199, 1200})
}
