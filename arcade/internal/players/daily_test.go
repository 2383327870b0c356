package players

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine"
)

const oneTry = "one try"

func seedOf(t *testing.T, r *Registry, game string) engine.Seed {
	t.Helper()
	held, err := r.Enter(ctx, "").ClaimDaily(ctx, game)
	ok(t, err)
	same(t, held.Day, today())
	return held.Seed
}

func testOneAttempt(t *testing.T, p place) {
	nodes := [2]*Registry{p.open(t), p.open(t)}
	same(t, seedOf(t, nodes[0], "snake"), seedOf(t, nodes[1], "snake"))
	same(t, seedOf(t, nodes[0], "snake") == seedOf(t, nodes[0], "24"), false)
	same(t, seedOf(t, nodes[0], "snake") == seedOf(t, sqlitePlace(t).open(t), "snake"), false)

	var (
		windows sync.WaitGroup
		holder  atomic.Pointer[Account]
		refusal = make(chan error, 8)
	)
	for i := range cap(refusal) {
		windows.Go(func() {
			a := nodes[i%2].Enter(ctx, key("ada"))
			if err := claim(a); err != nil {
				refusal <- err
			} else {
				holder.Store(a)
			}
		})
	}
	windows.Wait()
	same(t, len(refusal), 7)
	for range 7 {
		refused(t, <-refusal, oneTry)
	}

	ada := holder.Load()
	same(t, got(ada.Dailies(ctx))(t), domain.Dailies{Day: today(), Attempts: map[string]domain.Run{"snake": {}}})
	same(t, ada.MaySee(ctx, "snake", today()), false)
	same(t, [2]bool{ada.MaySee(ctx, "snake", ""), ada.MaySee(ctx, "snake", "2020-01-01")}, [2]bool{true, true})
	refused(t, claim(ada), oneTry)
	ok(t, ada.ReturnDaily(ctx, claimOf(ada)))

	run := playDaily(t, ada, 5)
	same(t, run.Ranked, true)
	same(t, got(ada.Dailies(ctx))(t), domain.Dailies{Day: today(), Streak: 1, Attempts: map[string]domain.Run{"snake": run}})
	same(t, [2]bool{ada.MaySee(ctx, "snake", today()), ada.MaySee(ctx, "24", today())}, [2]bool{true, false})
	ok(t, ada.ReturnDaily(ctx, claimOf(ada)))
	refused(t, claim(ada), oneTry)
	same(t, finish(t, ada, 9).Ranked, false)
}

func testNoSecondAttempt(t *testing.T, p place) {
	r := p.open(t)
	ada, before, after := named(t, r, "ada"), r.Enter(ctx, key("before")), r.Enter(ctx, key("after"))
	link(t, ada, before)
	playDaily(t, ada, 5)
	link(t, ada, after)
	ok(t, failure(ada.Unlink(ctx, key("after"))))
	ok(t, failure(ada.Forget(ctx)))
	for _, a := range []*Account{ada, before, after} {
		refused(t, claim(a), oneTry)
		same(t, got(a.Dailies(ctx))(t).Attempts, map[string]domain.Run{"snake": {}})
	}
	same(t, p.count(t, "claims WHERE holder LIKE '%SHA256%'"), 0)
}

func testLinkingDailies(t *testing.T, p place) {
	r := p.open(t)
	ada, early, playing := named(t, r, "ada"), named(t, r, "early"), named(t, r, "playing")
	ok(t, claim(playing))
	first := playDaily(t, early, 3)
	second := playDaily(t, ada, 9)
	link(t, ada, early)
	link(t, ada, playing)
	same(t, finish(t, playing, 20).Ranked, false)
	same(t, got(r.Run(ctx, second.ID))(t).Ranked, false)
	same(t, got(ada.Dailies(ctx))(t).Attempts["snake"].ID, first.ID)
	same(t, top(r, dailies), "ada 3")

	// An attempt that is the only one stays ranked through a link.
	bob, phone := named(t, r, "bob"), r.Enter(ctx, key("phone"))
	ok(t, claim(phone))
	link(t, bob, phone)
	refused(t, claim(bob), oneTry)
	finish(t, phone, 4)
	same(t, top(r, dailies), "bob 4, ada 3")
	same(t, bob.MaySee(ctx, "snake", today()), true)
	p.agrees(t, r)
}

func testGuestDaily(t *testing.T, p place) {
	r := p.open(t)
	guest := r.Enter(ctx, "")
	same(t, guest.MaySee(ctx, "snake", today()), false)
	run := playDaily(t, guest, 5)
	playDaily(t, guest, 9)
	same(t, got(guest.Dailies(ctx))(t), domain.Dailies{Day: today(), Streak: 1, Attempts: map[string]domain.Run{"snake": run}})
	same(t, guest.MaySee(ctx, "snake", today()), true)
	same(t, p.count(t, "claims"), 0)
	link(t, guest, named(t, r, "ada"))
	same(t, top(r, dailies), "")
}

func testCrashReturnsAttempts(t *testing.T, p place) {
	r := p.open(t)
	ok(t, claim(r.Enter(ctx, key("cut-short"))))
	playDaily(t, r.Enter(ctx, key("done")), 5)
	r.Close()
	refused(t, claim(p.open(t).Enter(ctx, key("cut-short"))), oneTry)
	sole := p.openWith(t, Options{Sole: true})
	ok(t, claim(sole.Enter(ctx, key("cut-short"))))
	refused(t, claim(sole.Enter(ctx, key("done"))), oneTry)
}

func TestALostAttemptComesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := sqlitePlace(t).open(t)
		lost, again := r.Enter(ctx, key("ada")), r.Enter(ctx, key("ada"))
		ok(t, claim(lost))
		time.Sleep(2*time.Hour + 9*time.Minute)
		refused(t, claim(again), oneTry)
		time.Sleep(time.Minute)
		ok(t, claim(again))
		same(t, finish(t, lost, 9).Ranked, false)
		same(t, finish(t, again, 5).Ranked, true)
	})
}

func TestMidnight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		r := p.open(t)
		ada, bob := named(t, r, "ada"), named(t, r, "bob")
		time.Sleep(time.Until((domain.Calendar{}).NextMidnight(time.Now())) - time.Minute)
		yesterday, oldSeed := today(), seedOf(t, r, "snake")
		ok(t, claim(ada))
		late := snake(9)
		late.Mode, late.Day = "daily", yesterday
		for range 3 {
			duel(t, ada, bob)
		}

		time.Sleep(2 * time.Minute)
		same(t, r.Enter(ctx, key("ada")).MaySee(ctx, "snake", yesterday), false)
		same(t, got(ada.Save(ctx, late, claimOf(ada)))(t).Run.Ranked, true)
		same(t, ada.MaySee(ctx, "snake", yesterday), true)
		same(t, got(ada.Dailies(ctx))(t), domain.Dailies{Day: today(), Streak: 1, Attempts: map[string]domain.Run{}})
		same(t, top(r, dailies), "")
		same(t, seedOf(t, r, "snake") == oldSeed, false)
		same(t, bob.MaySee(ctx, "snake", yesterday), true)
		p.agrees(t, r)
		playDaily(t, ada, 2)
		same(t, top(r, dailies), "ada 2")
		same(t, duel(t, ada, bob).Rated, true)

		same(t, [2]int{p.count(t, "claims"), p.count(t, "matches")}, [2]int{2, 4})
		time.Sleep(3 * time.Hour)
		same(t, [2]int{p.count(t, "claims"), p.count(t, "matches")}, [2]int{1, 1})
		p.agrees(t, r)
	})
}

func TestStreaks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := sqlitePlace(t).open(t)
		ada, phone := named(t, r, "ada"), named(t, r, "phone")
		streak := func() int { return got(ada.Dailies(ctx))(t).Streak }
		for _, a := range []*Account{ada, phone, ada, ada} {
			playDaily(t, a, 0)
			time.Sleep(24 * time.Hour)
		}
		same(t, streak(), 2)
		link(t, ada, phone)
		same(t, streak(), 4)
		ok(t, r.RemoveRun(ctx, playDaily(t, phone, 1).ID))
		same(t, streak(), 5)
		time.Sleep(48 * time.Hour)
		same(t, streak(), 0)
	})
}

func TestAnAttemptThatIsNotSavedIsStillUsed(t *testing.T) {
	for name, wait := range map[string]time.Duration{"a retry": 3 * time.Hour, "the last try": 0} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := sqlitePlace(t)
				r, db := p.open(t), p.raw(t)
				ada := named(t, r, "ada")
				ok(t, claim(ada))
				got(db.Exec(`CREATE TRIGGER no_room BEFORE UPDATE ON claims BEGIN SELECT RAISE(FAIL, 'disk is full'); END`))(t)
				run := snake(5)
				run.Mode, run.Day = "daily", today()
				broken(t, failure(ada.Save(ctx, run, claimOf(ada))))
				time.Sleep(5*backlogPause + backlogPause/2)
				got(db.Exec(`DROP TRIGGER no_room`))(t)
				time.Sleep(wait)
				refused(t, claim(ada), oneTry)
				r.Close()
				refused(t, claim(p.openWith(t, Options{Sole: true}).Enter(ctx, key("ada"))), oneTry)
			})
		})
	}
}
