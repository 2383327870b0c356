package players

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

func testVisitStoresNothing(t *testing.T, p place) {
	r := p.open(t)
	for _, fingerprint := range []string{key("ada"), ""} {
		a := r.Enter(ctx, fingerprint)
		same(t, a.Player().ID != 0, true)
		same(t, a.Player().Guest, fingerprint == "")
		same(t, strings.Join(fingerprints(got(a.Keys(ctx))(t)), ","), fingerprint)
		same(t, len(history(t, a)), 0)
		same(t, len(got(a.Dailies(ctx))(t).Attempts), 0)
		same(t, len(got(a.Overtaken(ctx))(t)), 0)
		ok(t, a.SetSettings(ctx, domain.Settings{}))
		ok(t, a.RememberRanks(ctx))
		ok(t, failure(a.Forget(ctx)))
		a.Leave()
		a.Leave()
	}
	same(t, len(r.roster.keys()), 0)
	same(t, p.count(t, "players"), 0)
	same(t, p.open(t).Enter(ctx, key("ada")).Player(), r.Enter(ctx, key("ada")).Player())
	one, other := r.Enter(ctx, ""), r.Enter(ctx, "")
	same(t, one.Player().ID == other.Player().ID, false)
}

func testGeneratedNames(t *testing.T, p place) {
	generated := func(try int) string { return names.Generated(key("ada"), try) }
	blocked := got(names.ReadBlocklist(generated(0)))(t)
	r := p.openWith(t, Options{Blocklist: blocked})
	ada := r.Enter(ctx, key("ada"))
	same(t, ada.Player().Name, generated(1))

	ok(t, r.Enter(ctx, key("thief")).Rename(ctx, strings.ToUpper(generated(1))))
	same(t, play(t, ada, 1).Run.Name, generated(2))
	same(t, ada.Player().Name, generated(2))
	refused(t, ada.Rename(ctx, generated(0)), "")

	strict := p.openWith(t, Options{Blocklist: got(names.ReadBlocklist("guest"))(t)})
	same(t, strings.HasPrefix(play(t, strict.Enter(ctx, ""), 1).Run.Name, "guest-"), true)
}

func testRenaming(t *testing.T, p place) {
	r := p.open(t)
	ada, window, bob := r.Enter(ctx, key("ada")), r.Enter(ctx, key("ada")), r.Enter(ctx, key("bob"))
	run := play(t, ada, 5).Run
	ok(t, ada.Rename(ctx, " Ada "))
	same(t, [2]any{window.Player().Name, window.Player().NameAsked}, [2]any{"Ada", true})
	same(t, top(r, classic), "Ada 5")
	same(t, got(r.Run(ctx, run.ID))(t).Name, "Ada")
	same(t, got(r.FindPlayer(ctx, "ａｄａ"))(t), ada.Player())

	refused(t, bob.Rename(ctx, "ＡＤＡ"), "taken")
	same(t, p.count(t, "players"), 1)
	ok(t, ada.Rename(ctx, "ADA"))

	guest := r.Enter(ctx, "")
	refused(t, guest.Rename(ctx, "visitor"), "ssh-keygen")
	refused(t, r.RenamePlayer(ctx, play(t, guest, 0).Run.Name, "visitor"), "guest")
	refused(t, r.RenamePlayer(ctx, "nobody", "visitor"), "no player")
	ok(t, r.RenamePlayer(ctx, "ada", "lovelace"))
	same(t, ada.Player().Name, "lovelace")
	ok(t, bob.Rename(ctx, "ada"))
	p.agrees(t, r)
}

func testSettings(t *testing.T, p place) {
	r := p.open(t)
	laptop, phone, guest := r.Enter(ctx, key("laptop")), r.Enter(ctx, key("phone")), r.Enter(ctx, "")
	settings := domain.Settings{Theme: "ascii", Steering: "i\x00kl", Private: true}
	ok(t, guest.SetSettings(ctx, settings))
	ok(t, guest.MarkNameAsked(ctx))
	play(t, guest, 1)
	same(t, [2]any{guest.Player().Settings, guest.Player().NameAsked}, [2]any{settings, true})
	same(t, got(r.FindPlayer(ctx, guest.Player().Name))(t).Settings, domain.Settings{})

	link(t, laptop, phone)
	ok(t, laptop.SetSettings(ctx, settings))
	ok(t, laptop.MarkNameAsked(ctx))
	same(t, [2]any{phone.Player().Settings, phone.Player().NameAsked}, [2]any{settings, true})
	same(t, p.open(t).Enter(ctx, key("phone")).Player(), laptop.Player())
	ok(t, phone.SetSettings(ctx, domain.Settings{}))
	same(t, laptop.Player().Settings, domain.Settings{})
}

func TestSettingsHoldWhenTheyCannotBeStored(t *testing.T) {
	p := sqlitePlace(t)
	r, db := p.open(t), p.raw(t)
	laptop, phone := named(t, r, "laptop"), named(t, r, "phone")
	link(t, laptop, phone)
	got(db.Exec(`CREATE TRIGGER stuck BEFORE UPDATE OF settings ON players BEGIN SELECT RAISE(FAIL, 'full'); END`))(t)
	broken(t, laptop.SetSettings(ctx, domain.Settings{Theme: "ascii"}))
	ok(t, phone.Rename(ctx, "ada"))
	same(t, [2]string{laptop.Player().Name, laptop.Player().Settings.Theme}, [2]string{"ada", "ascii"})

	got(db.Exec(`DROP TRIGGER stuck`))(t)
	ok(t, phone.SetSettings(ctx, domain.Settings{Theme: "contrast"}))
	same(t, laptop.Player().Settings.Theme, "contrast")
}

func testForgetting(t *testing.T, p place) {
	r := p.open(t)
	ada, phone, bob := named(t, r, "ada"), r.Enter(ctx, key("phone")), named(t, r, "bob")
	link(t, ada, phone)
	settle(t, r)
	play(t, ada, 5)
	playDaily(t, ada, 5)
	duel(t, ada, bob)
	match := snake(0)
	match.Mode, match.Opponent = "duel", "ada"
	got(bob.Save(ctx, match, nil))(t)
	ok(t, ada.Rename(ctx, "lovelace"))
	same(t, history(t, bob)[0].Opponent, "lovelace")
	code := got(ada.LinkCode(ctx))(t)

	ok(t, failure(phone.Forget(ctx)))
	same(t, [2]bool{stored(ada.Player()), stored(phone.Player())}, [2]bool{false, false})
	same(t, ada.Player().Name, names.Generated(key("ada"), 0))
	same(t, history(t, bob)[0].Opponent, "")
	same(t, top(r, classic)+top(r, dailies)+top(r, duels), "bob 1184")
	refused(t, failure(bob.Link(ctx, code, home)), "wrong")
	for table, bobs := range map[string]int{
		"players": 1, "player_keys": 1, "runs": 1, "ratings": 1, "bests": 0, "attempts": 0, "codes": 0,
	} {
		same(t, [2]any{table, p.count(t, table)}, [2]any{table, bobs})
	}
	same(t, play(t, ada, 1).NewBest, true)
	p.agrees(t, r)
}

func testOvertaking(t *testing.T, p place) {
	r := p.open(t)
	ada := named(t, r, "ada")
	play(t, named(t, r, "bob"), 6)
	play(t, ada, 5)
	same(t, len(got(ada.Overtaken(ctx))(t)), 0)
	ok(t, ada.RememberRanks(ctx))
	play(t, named(t, r, "low"), 1)
	same(t, len(got(ada.Overtaken(ctx))(t)), 0)

	play(t, named(t, r, "eve"), 9)
	back := p.open(t).Enter(ctx, key("ada"))
	same(t, got(back.Overtaken(ctx))(t), []domain.Overtake{{Board: classic, By: "eve", From: 2, To: 3}})
	ok(t, back.RememberRanks(ctx))
	same(t, len(got(back.Overtaken(ctx))(t)), 0)

	// A closed registry cannot write, and a closed store cannot be read.
	guest, visitor := back.registry.Enter(ctx, ""), back.registry.Enter(ctx, key("visitor"))
	play(t, guest, 1)
	back.registry.Close()
	ok(t, back.RememberRanks(ctx))
	ok(t, back.registry.store.Close())
	ok(t, guest.RememberRanks(ctx))
	ok(t, visitor.RememberRanks(ctx))
}

func TestRates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		r := p.open(t)
		ada := r.Enter(ctx, key("ada"))
		for range 120 {
			ok(t, ada.AllowRun())
		}
		ada.Leave()
		ada = r.Enter(ctx, key("ada"))
		refused(t, ada.AllowRun(), "120")
		ok(t, named(t, r, "bob").AllowRun())

		for i := range 10 {
			refused(t, ada.Rename(ctx, "bob"), "taken")
			ok(t, ada.Rename(ctx, "ada"+strconv.Itoa(i)))
			refused(t, failure(ada.Link(ctx, "guess", home)), "wrong, used")
		}
		refused(t, ada.Rename(ctx, "ada"), "10 times an hour")
		code := got(named(t, r, "eve").LinkCode(ctx))(t)
		refused(t, failure(ada.Link(ctx, code, home)), "too many")

		unlimited := p.openWith(t, Options{NoRateLimits: true}).Enter(ctx, key("ada"))
		for range 121 {
			ok(t, unlimited.AllowRun())
		}

		time.Sleep(time.Minute)
		ok(t, ada.AllowRun())
		ok(t, failure(ada.Link(ctx, code, home)))
		refused(t, ada.Rename(ctx, "ada"), "10 times an hour")
		time.Sleep(time.Hour)
		ok(t, ada.Rename(ctx, "ada"))
	})
}

func TestLimiterMemoryIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter[int](1, time.Minute)
		for i := range mostWindows + 100 {
			l.take(i)
		}
		same(t, len(l.windows), mostWindows)
		time.Sleep(2 * time.Minute)
		l.take(0)
		same(t, len(l.windows), 1)
	})
}

func testForgettingInSteps(t *testing.T, p place) {
	r := p.open(t)
	ada, bob := named(t, r, "ada"), named(t, r, "bob")
	best := play(t, ada, 9).Run
	play(t, bob, 2)
	play(t, bob, 1)
	runs := make([]domain.Run, 2*runsADelete+1)
	for i := range runs {
		runs[i] = snake(1)
		runs[i].ID, runs[i].Player = randomText(idAlphabet, 2*idLength), best.Player
	}
	ok(t, r.store.Write(ctx, func(tx *store.Tx) error {
		ok(t, tx.AddRuns(ctx, runs))
		return failure(tx.ThinRuns(ctx, best.Player, runsADelete))
	}))
	same(t, len(history(t, ada)), runsADelete+2)
	for range 2 {
		ok(t, r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
			return failure(ada.forgetSome(ctx, tx, change))
		}))
	}
	same(t, history(t, ada), []domain.Run{best})
	ok(t, failure(ada.Forget(ctx)))
	same(t, p.count(t, "runs"), 2)
}
