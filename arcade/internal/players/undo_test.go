package players

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// settle ends the week in which the links so far can be undone.
func settle(t *testing.T, r *Registry) {
	t.Helper()
	ok(t, r.store.Write(ctx, func(tx *store.Tx) error { return tx.Prune(ctx, time.Now().Add(domain.UndoTime+time.Second)) }))
}

// belongings is all that a player has.
func belongings(t *testing.T, a *Account) []any {
	t.Helper()
	return []any{
		a.Player(), got(a.Keys(ctx))(t), history(t, a), got(a.Dailies(ctx))(t),
		got(a.registry.store.Ratings(ctx, a.Player().ID))(t),
	}
}

func testUndo(t *testing.T, p place) {
	r := p.openWith(t, Options{NoRateLimits: true})
	older, victim, rival := named(t, r, "older"), named(t, r, "victim"), named(t, r, "rival")
	ok(t, victim.SetSettings(ctx, domain.Settings{Theme: "ascii"}))
	playDaily(t, older, 2)
	playDaily(t, victim, 7)
	play(t, victim, 9)
	duel(t, victim, rival)
	got(rival.Save(ctx, domain.Run{Game: "snake", Mode: "duel", Opponent: "victim"}, nil))(t)
	everybody := func() []any {
		return []any{belongings(t, older), belongings(t, victim), belongings(t, rival), top(r, classic), top(r, dailies), top(r, duels)}
	}
	before := everybody()
	for _, pair := range [][2]*Account{{older, victim}, {victim, older}} {
		link(t, older, victim)
		refused(t, rival.Rename(ctx, "vlctim"), "taken")
		ok(t, pair[0].Rename(ctx, "victim"))
		same(t, got(pair[0].Unlink(ctx, pair[1].Fingerprint()))(t), pair[1].Player().Name)
		same(t, everybody(), before)
		refused(t, claim(victim), oneTry)
		p.agrees(t, r)
	}

	// What is played meanwhile goes with the key that played it, and the pair's limit holds.
	rival = named(t, r, "another")
	duel(t, victim, rival)
	link(t, victim, older)
	play(t, older, 3)
	play(t, victim, 11)
	duel(t, victim, rival)
	lost := duel(t, rival, victim)
	same(t, got(older.Forget(ctx))(t), []string{"victim"})
	same(t, top(r, classic), "victim 11")
	same(t, got(r.store.Rating(ctx, victim.Player().ID, "snake", 0))(t), lost.After[1])
	same(t, duel(t, victim, rival).Rated, false)
	same(t, stored(older.Player()), false)
	p.agrees(t, r)
}

// testUndoInAnyOrder checks random links and undoings against a graph of keys.
func testUndoInAnyOrder(t *testing.T, p place) {
	r := p.openWith(t, Options{NoRateLimits: true})
	chance := rand.New(rand.NewPCG(3, 4))
	var all []*Account
	for i := range 6 {
		all = append(all, named(t, r, fmt.Sprint("p", i+2)))
		playDaily(t, all[i], i+1)
	}
	before := top(r, dailies)
	var edges [][2]int
	// oldest finds, for each key, the oldest that some links join it to.
	oldest := func(edges [][2]int) []int {
		roots := []int{0, 1, 2, 3, 4, 5}
		for range all {
			for _, e := range edges {
				low := min(roots[e[0]], roots[e[1]])
				roots[e[0]], roots[e[1]] = low, low
			}
		}
		return roots
	}
	for step := 0; step < 60 || len(edges) > 0; step++ {
		a, b := chance.IntN(len(all)), chance.IntN(len(all))
		switch roots := oldest(edges); {
		case a == b, roots[a] != roots[b] && step >= 60:
			continue
		case roots[a] != roots[b]:
			link(t, all[a], all[b])
			edges = append(edges, [2]int{a, b})
		default:
			got(all[a].Unlink(ctx, all[b].Fingerprint()))(t)
			n := 1
			for oldest(edges[:n])[a] != oldest(edges[:n])[b] {
				n++
			}
			edges = slices.Delete(edges, n-1, n)
		}
		roots := oldest(edges)
		for i, root := range roots {
			size := len(slices.DeleteFunc(slices.Clone(roots), func(other int) bool { return other != root }))
			same(t, [4]any{all[i].Player().Name, len(got(all[i].Keys(ctx))(t)), len(history(t, all[i])), got(all[i].Dailies(ctx))(t).Attempts["snake"].Score},
				[4]any{fmt.Sprint("p", root+2), size, size, root + 1})
		}
	}
	same(t, top(r, dailies), before)
	p.agrees(t, r)
}

func TestALinkSettlesAfterAWeek(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		r := p.open(t)
		older, victim, eve := named(t, r, "older"), named(t, r, "victim"), named(t, r, "eve")
		playDaily(t, victim, 1)
		link(t, older, victim)
		for range 6 {
			time.Sleep(24 * time.Hour)
			playDaily(t, older, 1)
		}
		got(victim.Unlink(ctx, key("older")))(t)
		same(t, got(victim.Dailies(ctx))(t).Streak, 7)
		refused(t, claim(victim), oneTry)

		link(t, older, victim)
		time.Sleep(domain.UndoTime - time.Second)
		refused(t, eve.Rename(ctx, "victim"), "taken")
		time.Sleep(time.Second)
		refused(t, failure(victim.Unlink(ctx, key("older"))), "newer")
		ok(t, eve.Rename(ctx, "victim"))
		time.Sleep(27 * time.Hour)
		for _, table := range []string{"links", "linked_runs", "displaced_attempts"} {
			same(t, p.count(t, table), 0)
		}

		// A settled key that is removed leaves its runs to its own side of a later link.
		link(t, victim, eve)
		run := play(t, victim, 5).Run
		same(t, got(older.Unlink(ctx, key("victim")))(t), "")
		got(eve.Unlink(ctx, key("older")))(t)
		same(t, [3]any{history(t, older)[0].ID, len(history(t, eve)), stored(victim.Player())}, [3]any{run.ID, 0, false})
	})
}

// Every bubble's clock starts at the same moment, so the second one's has gone back.
func TestALinkIsDatedRightAfterAClockThatWasAhead(t *testing.T) {
	p := sqlitePlace(t)
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(365 * 24 * time.Hour)
		named(t, p.open(t), "future")
	})
	synctest.Test(t, func(t *testing.T) {
		r := p.open(t)
		link(t, r.Enter(ctx, key("future")), named(t, r, "phone"))
		ada, bob := named(t, r, "ada"), named(t, r, "bob")
		link(t, ada, bob)
		playDaily(t, ada, 1)
		got(bob.Unlink(ctx, key("ada")))(t)
		same(t, got(bob.Dailies(ctx))(t).Streak, 1)

		link(t, ada, bob)
		time.Sleep(domain.UndoTime)
		refused(t, failure(bob.Unlink(ctx, key("ada"))), "newer")
	})
}

func testUndoDuringADaily(t *testing.T, p place) {
	r := p.openWith(t, Options{NoRateLimits: true})
	var older, victim *Account
	undo := func() { got(victim.Unlink(ctx, older.Fingerprint()))(t) }
	streakOf := func(a *Account) int { return got(a.Dailies(ctx))(t).Streak }
	for i, c := range []struct {
		name string
		play func()
		// ranked has the scores that count for older and victim, or 0.
		ranked [2]int
	}{
		{"only the other side has started", func() {
			ok(t, claim(older))
			link(t, older, victim)
			undo()
			same(t, [2]int{streakOf(older), streakOf(victim)}, [2]int{0, 1})
			finish(t, older, 3)
		}, [2]int{3, 0}},
		{"started while linked", func() {
			link(t, older, victim)
			ok(t, claim(victim))
			undo()
			finish(t, victim, 9)
		}, [2]int{0, 9}},
		{"the other side has finished", func() {
			playDaily(t, older, 3)
			ok(t, claim(victim))
			link(t, older, victim)
			undo()
			same(t, r.Enter(ctx, victim.Fingerprint()).MaySee(ctx, "snake", today()), false)
			finish(t, victim, 9)
		}, [2]int{3, 9}},
		{"both are in play, and the victim finishes during a second link", func() {
			ok(t, claim(older))
			ok(t, claim(victim))
			link(t, older, victim)
			undo()
			link(t, older, victim)
			same(t, finish(t, victim, 9).Ranked, false)
			undo()
			same(t, finish(t, victim, 10).Ranked, false)
			finish(t, older, 3)
		}, [2]int{3, 9}},
		{"a third player joins meanwhile", func() {
			playDaily(t, older, 3)
			ok(t, claim(victim))
			link(t, older, victim)
			link(t, older, named(t, r, "third"))
			undo()
			finish(t, victim, 9)
		}, [2]int{3, 9}},
	} {
		t.Log(c.name)
		older, victim = named(t, r, fmt.Sprint("older", i+2)), named(t, r, fmt.Sprint("victim", i+2))
		c.play()
		for side, a := range []*Account{older, victim} {
			run := got(a.Dailies(ctx))(t).Attempts["snake"]
			same(t, [3]any{run.Score, run.Ranked, streakOf(a)}, [3]any{c.ranked[side], c.ranked[side] > 0, 1})
			// A finished claim cannot be returned.
			if held, claimed := claims.Load(a); claimed {
				ok(t, a.ReturnDaily(ctx, held.(*Claim)))
			}
			refused(t, claim(a), oneTry)
		}
	}
	p.agrees(t, r)
}

func TestUndoingALinkCreditsNoDayFromBeforeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := sqlitePlace(t).open(t)
		older, victim := named(t, r, "older"), named(t, r, "victim")
		playDaily(t, older, 1)
		time.Sleep(time.Until(r.Calendar().End(today())) + time.Minute)
		link(t, older, victim)
		got(victim.Unlink(ctx, key("older")))(t)
		same(t, got(victim.Dailies(ctx))(t).Streak, 0)
	})
}

func TestABanUndoesRecentLinksAndFallsOnOneSide(t *testing.T) {
	for name, want := range map[string]domain.Banned{
		"older":   {Name: "older", Parted: []string{"newer"}},
		"newer":   {Name: "newer", Parted: []string{"older", "third"}},
		"renamed": {Name: "older", Parted: []string{"newer"}},
	} {
		p := sqlitePlace(t)
		r := p.open(t)
		older, newer, third := named(t, r, "older"), named(t, r, "newer"), named(t, r, "third")
		play(t, newer, 9)
		link(t, older, newer)
		link(t, newer, third)
		if name != "older" {
			ok(t, older.Rename(ctx, name))
		}
		same(t, got(r.BanPlayer(ctx, name, domain.BanTerms{}))(t), want)
		same(t, [3]bool{isBanned(older), isBanned(newer), isBanned(third)}, [3]bool{want.Name == "older", want.Name == "newer", false})
		same(t, top(r, classic), map[string]string{"older": "newer 9"}[want.Name])
		ok(t, r.Unban(ctx, name))
		same(t, top(r, classic), "newer 9")
		same(t, isBanned(older) || isBanned(newer), false)
		p.agrees(t, r)
	}
}
