package players

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/width"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

func testSaving(t *testing.T, p place) {
	var reports atomic.Int32
	r := p.openWith(t, Options{OnSave: func(time.Duration, error) { reports.Add(1) }})
	ada := r.Enter(ctx, key("ada"))
	before := ada.Player()

	blank := play(t, ada, 0)
	same(t, blank, domain.Saved{Run: blank.Run})
	same(t, ada.HasScored(), false)
	same(t, stored(ada.Player()), true)
	same(t, [2]any{blank.Run.Player, blank.Run.Name}, [2]any{before.ID, before.Name})
	same(t, regexp.MustCompile(`^[a-z0-9]{8}$`).MatchString(blank.Run.ID), true)

	first := play(t, ada, 5)
	same(t, [3]any{first.NewBest, first.Best.Rank, first.Previous.Rank}, [3]any{true, 1, 0})
	same(t, ada.HasScored(), true)
	play(t, named(t, r, "bob"), 7)
	worse := play(t, ada, 3)
	same(t, [3]any{worse.NewBest, worse.Best.Run, worse.Best.Rank}, [3]any{false, first.Run.ID, 2})
	best := play(t, ada, 9)
	same(t, [3]any{best.NewBest, best.Best.Rank, best.Previous.Rank}, [3]any{true, 1, 2})
	same(t, reports.Load(), 5)

	same(t, history(t, ada), []domain.Run{best.Run, worse.Run, first.Run, blank.Run})
	same(t, got(ada.History(ctx, 1, 2))(t), []domain.Run{worse.Run, first.Run})
	same(t, got(ada.Scores(ctx, "snake", "classic", 3))(t), []int{5, 3, 9})
	recent := []domain.Run{best.Run, worse.Run}
	recent[0].Recording, recent[1].Recording = nil, nil
	same(t, got(r.RecentRuns(ctx, "snake", "classic", 2))(t), recent)
	same(t, got(r.Runs(ctx, []string{first.Run.ID, "unknown", best.Run.ID}))(t), []domain.Run{first.Run, best.Run})
	same(t, got(r.Run(ctx, "\ufeff "+width.Widen.String(strings.ToUpper(best.Run.ID))+"\r\n"))(t), best.Run)
	refused(t, failure(r.Run(ctx, "unknown")), `no run "unknown"`)

	bot, match := snake(50), snake(60)
	bot.Bot, match.Mode = true, "duel"
	same(t, got(ada.Save(ctx, bot, nil))(t).Best.Score, 50)
	same(t, got(ada.Save(ctx, match, nil))(t).NewBest, false)
	same(t, top(r, classic), before.Name+" 9, bob 7")
	same(t, top(r, duels), "")
	p.agrees(t, r)

	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	same(t, failure(ada.Save(cancelled, snake(1), nil)), context.Canceled)
	r.Close()
	same(t, failure(ada.Save(ctx, snake(1), nil)), errClosed)
	same(t, p.count(t, "runs"), 7)
}

func testCrowd(t *testing.T, p place) {
	const players = 130
	r := p.open(t)
	var crowd sync.WaitGroup
	for i := range 2 * players {
		crowd.Go(func() {
			a := r.Enter(ctx, key(strconv.Itoa(i/2)))
			defer a.Leave()
			if _, err := a.Save(ctx, snake(1+i), nil); err != nil {
				t.Error(err)
			}
		})
	}
	crowd.Wait()
	same(t, p.count(t, "runs"), 2*players)
	same(t, r.Boards().Size(classic), players)
	same(t, len(r.roster.keys()), 0)
	p.agrees(t, r)
}

func testSaveIsRepeatable(t *testing.T, p place) {
	r := p.open(t)
	ada := named(t, r, "ada")
	ok(t, claim(ada))
	run := snake(5)
	run.ID, run.At, run.Day = "bcdfghjk", run.At.UTC(), today()
	s := &saving{member: ada.member, run: run, token: claimOf(ada).token}
	ok(t, r.submit(ctx, job{save: s}))
	first := s.result
	same(t, [2]bool{first.NewBest, first.Run.Ranked}, [2]bool{true, true})

	// As after a commit that took effect but was not confirmed.
	ok(t, r.submit(ctx, job{save: s}))
	same(t, s.result, first)
	same(t, p.count(t, "runs"), 1)

	clash := &saving{member: ada.member, run: run}
	ok(t, r.submit(ctx, job{save: clash}))
	same(t, clash.result.Run.ID == run.ID, false)
	same(t, p.count(t, "runs"), 2)
}

func testRaces(t *testing.T, p place) {
	r := p.openWith(t, Options{NoRateLimits: true})
	for round := range 5 {
		n := strconv.Itoa(round)
		ada, bob, eve := named(t, r, "ada"+n), named(t, r, "bob"+n), named(t, r, "eve"+n)
		code := got(ada.LinkCode(ctx))(t)
		steps := []func() error{
			func() error { return failure(bob.Link(ctx, code, home)) },
			func() error { return ada.Rename(ctx, "renamed"+n) },
			func() error { return failure(eve.Forget(ctx)) },
		}
		for _, a := range []*Account{ada, bob, eve} {
			steps = append(steps, func() error {
				return errors.Join(failure(a.Save(ctx, snake(9), nil)), failure(a.Save(ctx, snake(4), nil)))
			})
		}
		var racers sync.WaitGroup
		for i := range steps {
			racers.Go(func() {
				if err := steps[(i+round)%len(steps)](); err != nil {
					t.Error(err)
				}
			})
		}
		racers.Wait()
		same(t, bob.Player().Name, "renamed"+n)
		same(t, len(history(t, bob)), 4)
	}
	p.agrees(t, r)
}

func testUnstorableText(t *testing.T, p place) {
	r := p.open(t)
	ada := named(t, r, "ada")
	for _, text := range []string{"a\x00b", "\xff\xfe", "\x1b[2J", "'; DROP TABLE runs; --", strings.Repeat("é", 2000)} {
		for _, err := range []error{
			failure(r.Run(ctx, text)), failure(r.FindPlayer(ctx, text)), r.RemoveRun(ctx, text), failure(r.BanPlayer(ctx, text, domain.BanTerms{})),
			r.Unban(ctx, text), r.RenamePlayer(ctx, text, "bob"), failure(ada.Link(ctx, text, home)), failure(ada.Unlink(ctx, text)),
			ada.Rename(ctx, text),
		} {
			refused(t, err, "")
			if strings.ContainsAny(err.Error(), "\x00\x1b\ufffd") || len(err.Error()) > 200 {
				t.Errorf("unsafe message %q", err)
			}
		}
		same(t, len(got(r.Runs(ctx, []string{text}))(t)), 0)
		same(t, len(got(r.RecentRuns(ctx, text, text, 5))(t)), 0)
		same(t, len(got(ada.Scores(ctx, text, text, 5))(t)), 0)
	}
	bad := snake(1)
	bad.Opponent = "a\x00b"
	broken(t, failure(ada.Save(ctx, bad, nil)))
	ok(t, r.Health(ctx))
}

func TestSavingResumesAfterTheDiskFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		r, db := p.open(t), p.raw(t)
		ada := named(t, r, "ada")
		ok(t, r.Health(ctx))
		for _, table := range []string{"runs", "meta"} {
			got(db.Exec(`CREATE TRIGGER no_` + table + ` BEFORE INSERT ON ` + table +
				` BEGIN SELECT RAISE(FAIL, 'disk is full'); END`))(t)
		}
		broken(t, failure(ada.Save(ctx, snake(5), nil)))
		same(t, top(r, classic), "")
		same(t, ada.HasScored(), false)
		broken(t, r.Health(ctx))
		time.Sleep(failingFor)
		broken(t, r.Health(ctx))

		got(db.Exec(`DROP TRIGGER no_runs; DROP TRIGGER no_meta`))(t)
		broken(t, r.Health(ctx))
		time.Sleep(failingFor)
		ok(t, r.Health(ctx))
		play(t, ada, 6)
		same(t, top(r, classic), "ada 6")
	})
}

func TestSaveWaitsForALockButNotForEver(t *testing.T) {
	p := sqlitePlace(t)
	t.Parallel()
	r, db := p.open(t), p.raw(t)
	ada := named(t, r, "ada")
	got(db.Exec(`BEGIN IMMEDIATE`))(t)

	hurried, cancel := context.WithTimeout(ctx, 10*time.Millisecond)
	defer cancel()
	late := failure(ada.Save(hurried, snake(1), nil))
	same(t, errors.Is(late, context.DeadlineExceeded) && errors.Is(late, ErrKept), true)
	broken(t, failure(ada.Save(ctx, snake(2), nil)))
	broken(t, r.Health(ctx))
	same(t, r.Enter(ctx, key("ada")).Player().Name, "ada")

	time.AfterFunc(400*time.Millisecond, func() { _, _ = db.Exec(`ROLLBACK`) })
	play(t, ada, 3)
	eventually(t, "the runs that were kept", func() bool { return len(got(ada.Scores(ctx, "snake", "classic", 9))(t)) > 2 })
	same(t, got(ada.Scores(ctx, "snake", "classic", 9))(t), []int{1, 2, 3})
	ok(t, r.Health(ctx))
}

func TestASaveThatIsBeingCommittedOutlastsItsDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := sqlitePlace(t).open(t)
		ada := named(t, r, "ada")
		slowEdit := func() {
			go func() {
				_ = r.write(ctx, func(context.Context, *store.Tx, *store.Change) error {
					time.Sleep(2 * time.Second)
					return nil
				})
			}()
			synctest.Wait()
		}
		// The first holds the writer, so that the second shares the save's commit.
		slowEdit()
		slowEdit()
		hurried, cancel := context.WithTimeout(ctx, 3*time.Second)
		defer cancel()
		saved := got(ada.Save(hurried, snake(5), nil))(t)
		same(t, hurried.Err(), context.DeadlineExceeded)
		same(t, history(t, ada)[0].ID, saved.Run.ID)
	})
}
