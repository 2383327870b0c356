package players

import (
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
)

func hostContest(a *Account) (domain.Contest, error) {
	return a.CreateContest(ctx, domain.Contest{Game: "24", Mode: "classic", Length: time.Minute}, engine.Seed{})
}

func follow(t testing.TB, r *Registry, code string) *LiveContest {
	t.Helper()
	live := got(r.FollowContest(ctx, code))(t)
	t.Cleanup(live.Unfollow)
	return live
}

func TestContestsAreLimitedForAPlayerAndAnAddress(t *testing.T) {
	r := sqlitePlace(t).open(t)
	host := func(n int) *Account {
		a := r.Enter(ctx, key(fmt.Sprint("host", n)))
		a.Origin = home
		return a
	}
	for n := range addressContestsADay {
		ok(t, failure(hostContest(host(n/contestsADay))))
		if n == contestsADay-1 {
			refused(t, failure(hostContest(host(0))), "you have made 30 contests")
		}
	}
	refused(t, failure(hostContest(host(99))), "your address has made 200 contests")
}

func TestPastTheLimitOnWrongCodesOnlyThoseInUseStillWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := sqlitePlace(t).open(t)
		code, pupil, other := got(hostContest(named(t, r, "teacher")))(t).Code, r.Enter(ctx, ""), r.Enter(ctx, "")
		pupil.Origin, other.Origin = home, netip.MustParsePrefix("198.51.100.7/32")
		for range wrongGroupCodesAMinute {
			ok(t, failure(pupil.FindContest(ctx, code)))
			refused(t, failure(pupil.FindContest(ctx, "3333-3333")), "no contest")
		}
		unseen := got(hostContest(named(t, r, "stranger")))(t).Code
		refused(t, failure(pupil.FindContest(ctx, unseen)), "too many wrong codes")
		ok(t, failure(pupil.FindContest(ctx, code)))
		ok(t, failure(other.FindContest(ctx, unseen)))
		time.Sleep(time.Minute)
		ok(t, failure(pupil.FindContest(ctx, unseen)))
	})
}

func TestBlockedWordsApplyToNicknames(t *testing.T) {
	r := sqlitePlace(t).openWith(t, Options{Blocklist: got(names.ReadBlocklist("rude"))(t)})
	live := follow(t, r, got(hostContest(named(t, r, "teacher")))(t).Code)
	for _, nickname := range []string{"RUDE", "very rude", "ｒｕｄｅ"} {
		refused(t, failure(r.Enter(ctx, "").Join(ctx, live, nickname)), "")
	}
	got(r.Enter(ctx, "").Join(ctx, live, "polite"))(t).Leave()
}

func TestADeadNodesPlacesAreEmptyOnceTheirLeasesLapse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		east, west := p.open(t), p.open(t)
		code := got(hostContest(named(t, east, "teacher")))(t).Code
		got(east.Enter(ctx, "").Join(ctx, follow(t, east, code), "amy"))(t)
		again := func() error { return failure(west.Enter(ctx, "").Join(ctx, follow(t, west, code), "amy")) }
		time.Sleep(3 * leaseTime)
		refused(t, again(), "is in the contest now")
		east.end()
		time.Sleep(leaseTime)
		ok(t, again())
	})
}

func testContestsAreClearedOut(t *testing.T, p place) {
	r := p.open(t)
	teacher := named(t, r, "teacher")
	var codes []string
	for _, age := range []time.Duration{contestKeep + time.Minute, contestKeep - time.Minute} {
		code := got(hostContest(teacher))(t).Code
		live := follow(t, r, code)
		entry := got(r.Enter(ctx, "").Join(ctx, live, "amy"))(t)
		entry.Offer(domain.ContestScore{Score: 2, Reached: time.Now()})
		ok(t, live.Refresh(ctx))
		entry.Offer(domain.ContestScore{Score: 1, Reached: time.Now(), Bot: true})
		entry.Leave()
		ok(t, live.Refresh(ctx))
		amy := live.Standings.Get().Entrants[0]
		same(t, fmt.Sprint(amy.Score, amy.Bot, amy.Present), "2 true false")
		got(p.raw(t).Exec(`UPDATE contests SET ends = $1 WHERE code = $2`, time.Now().Add(-age).UnixNano(), code))(t)
		codes = append(codes, code)
	}
	r.tidy()
	refused(t, failure(teacher.FindContest(ctx, codes[0])), "no contest")
	ok(t, failure(teacher.FindContest(ctx, codes[1])))
	same(t, []int{p.count(t, "entrants"), p.count(t, "contest_scores")}, []int{1, 1})
}

func TestALostEntryStaysLostAndALateScoreCountsForNothing(t *testing.T) {
	r := sqlitePlace(t).open(t)
	teacher, ada := named(t, r, "teacher"), named(t, r, "ada")
	code := got(hostContest(teacher))(t).Code
	live := follow(t, r, code)
	first := got(ada.Join(ctx, live, ""))(t)
	ok(t, live.Refresh(ctx))
	ok(t, got(ada.Join(ctx, live, ""))(t).Withdraw(ctx))
	ok(t, live.Refresh(ctx))
	same[error](t, first.Status.Get().Lost, ErrReplaced)

	entry := got(ada.Join(ctx, live, ""))(t)
	ok(t, teacher.EndContest(ctx, code))
	entry.Offer(domain.ContestScore{Score: 9, Reached: time.Now().Add(time.Minute), Bot: true})
	ok(t, live.Refresh(ctx))
	late := live.Standings.Get().Entrants[0]
	same(t, fmt.Sprint(late.Score, late.Bot), "0 true")
}
