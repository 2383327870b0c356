package service_test

import (
	"net/netip"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/service"
)

func TestLimitsTurnAwayAllButAnAdminUntilSomeoneLeaves(t *testing.T) {
	withRig(t, func(r rig) {
		r.Service.MaxSessions, r.Service.MaxPerIP = 2, 1
		first, err := r.tryEnter("a", "2001:db8::1")
		r.ok(err)
		_, err = r.tryEnter("b", "2001:db8::2")
		r.refused(err, "too many sessions from your address")
		r.enter("b")
		_, err = r.tryEnter("c", "192.0.2.9")
		r.refused(err, "full")
		r.enter("admin").Close()
		first.Close()
		_, err = r.tryEnter("c", "2001:db8::2")
		r.ok(err)
	})
}

func TestOnlyAnAdminsKeyAdministers(t *testing.T) {
	withRig(t, func(r rig) {
		r.refused(r.enter("ada").Administer("test", func(service.Admin) error { panic("it ran") }), "only for the keys")
	})
}

func TestABanEndsVisitsWithTheirRunsSavedAndSparesAdmins(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.enter("ada")
		seat := r.score(ada, "", 1)
		r.administer(func(a service.Admin) error {
			return a.BanAddresses(netip.MustParsePrefix("192.0.2.0/24"), domain.BanTerms{})
		})
		r.refused(ada.Dismissal(), "banned")
		if result := seat.Frame().Result; result == nil || result.Run.ID == "" {
			t.Errorf("the run came to %+v", result)
		}
		_, err := r.tryEnter("bob", "192.0.2.7")
		r.refused(err, "banned")
		r.administer(func(a service.Admin) error { return a.Unban("192.0.2.0/24") })
		r.enter("bob")
	})
}

func TestABanPrefersTheStoredPlayerToANamesake(t *testing.T) {
	withRig(t, func(r rig) {
		bystander, pest := r.enter("bystander"), r.enter("pest")
		name := bystander.Player().Name
		r.ok(pest.Rename(name))
		r.administer(func(a service.Admin) error {
			_, err := a.BanPlayer(name, domain.BanTerms{})
			return err
		})
		r.refused(pest.Dismissal(), "banned")
		r.ok(bystander.Dismissal())
	})
}

func TestTheIdleAreWarnedAndSentAwayButAKeyOrWatchingKeepsThem(t *testing.T) {
	withRig(t, func(r rig) {
		idle, busy, watcher := r.enter("idle"), r.named("Busy"), r.enter("watcher")
		r.score(busy, "practice", 0)
		_, err := watcher.WatchPlayer("busy")
		r.ok(err)
		r.Pass(r.Service.IdleTimeout - 30*time.Second)
		if !idle.Notice.Get().Idle || !busy.Notice.Get().Idle || watcher.Notice.Get().Idle {
			t.Errorf("the notices are %v, %v and %v", idle.Notice.Get(), busy.Notice.Get(), watcher.Notice.Get())
		}
		if busy.Touch(); busy.Notice.Get().Idle {
			t.Error("a key left the warning up")
		}
		r.Pass(30 * time.Second)
		r.refused(idle.Dismissal(), "idle")
		r.ok(busy.Dismissal())
		r.ok(watcher.Dismissal())
	})
}

func TestClosingReturnsWithEveryRunSavedAndAdmitsNobody(t *testing.T) {
	withRig(t, func(r rig) {
		seat := r.score(r.enter("ada"), "", 2)
		r.ok(r.Service.Close(r.Context()))
		if result := seat.Frame().Result; result == nil || result.Run.ID == "" || result.Run.Score != 2 {
			t.Errorf("the run came to %+v", result)
		}
		_, err := r.tryEnter("bob", "192.0.2.1")
		r.refused(err, "closing")
	})
}
