package players

import (
	"fmt"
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

func TestFreshKeysStayNewHoweverMuchTheyPlay(t *testing.T) {
	r := sqlitePlace(t).open(t)
	ada := named(t, r, "ada")
	var fresh []*Account
	for i := range 6 {
		fresh = append(fresh, r.Enter(ctx, key(fmt.Sprint("fresh", i))))
	}
	for i, one := range fresh {
		for _, other := range fresh[:i] {
			duel(t, one, other)
			duel(t, other, one)
		}
	}
	var last Rating
	for _, feeder := range fresh {
		last = duel(t, ada, feeder)
	}
	same(t, last.After[0], newcomerCeiling)
}

func TestALinkToALowRatingWinsNoExtraPoints(t *testing.T) {
	r := sqlitePlace(t).open(t)
	ada, low := named(t, r, "ada"), named(t, r, "low")
	keys := 0
	fresh := func() *Account {
		keys++
		return r.Enter(ctx, key(fmt.Sprint("fresh", keys)))
	}
	for range 20 {
		duel(t, fresh(), low)
	}
	for _, round := range []struct{ wins, points int }{{1, 1216}, {8, newcomerCeiling}} {
		link(t, ada, low)
		for range round.wins {
			duel(t, ada, fresh())
		}
		got(ada.Unlink(ctx, key("low")))(t)
		same(t, got(r.store.Rating(ctx, ada.Player().ID, "snake", 0))(t), round.points)
	}
}
