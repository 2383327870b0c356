package players

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

func TestAKeptRunHoldsNoOtherUpAndBringsNobodyBackWhoIsForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		r, db := p.open(t), p.raw(t)
		ada, bob, cy := named(t, r, "ada"), named(t, r, "bob"), named(t, r, "cy")
		got(db.Exec(`CREATE TRIGGER never BEFORE INSERT ON runs WHEN NEW.score = 13 BEGIN SELECT RAISE(FAIL, 'unlucky'); END;
			CREATE TRIGGER no_room BEFORE INSERT ON runs BEGIN SELECT RAISE(FAIL, 'disk is full'); END`))(t)
		for i, a := range []*Account{ada, bob, cy} {
			same(t, errors.Is(failure(a.Save(ctx, snake(13-i), nil)), ErrKept), true)
		}
		time.Sleep(time.Minute + backlogPause/2)
		got(db.Exec(`DROP TRIGGER no_room`))(t)
		got(cy.Forget(ctx))(t)
		time.Sleep(5 * backlogPause)
		wantScores(t, r, "[bob 12]")
		same(t, p.count(t, "players"), 2)
	})
}

// breakWrites makes runs and codes fail to be stored, until mend is called.
func breakWrites(t *testing.T, p place) (mend func()) {
	db := p.raw(t)
	got(db.Exec(`CREATE TRIGGER no_runs BEFORE INSERT ON runs BEGIN SELECT RAISE(FAIL, 'disk is full'); END;
		CREATE TRIGGER no_codes BEFORE INSERT ON codes BEGIN SELECT RAISE(FAIL, 'disk is full'); END`))(t)
	return func() { got(db.Exec(`DROP TRIGGER no_runs; DROP TRIGGER no_codes`))(t) }
}

func TestALateSaveComesOutAsAPromptOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		r := p.open(t)
		play(t, named(t, r, "ada"), 9)
		guest, mend := r.Enter(ctx, ""), breakWrites(t, p)
		run := snake(5)
		run.Mode, run.Day = "daily", today()
		ok(t, claim(guest))
		broken(t, failure(guest.Save(ctx, run, claimOf(guest))))
		kept, _ := errors.AsType[*KeptRun](failure(guest.Save(ctx, snake(7), nil)))
		told := make(chan domain.Saved, 1)
		kept.WhenSaved(func(saved domain.Saved) { told <- saved })
		mend()
		saved := <-told
		time.Sleep(5 * backlogPause)

		same(t, got(r.Run(ctx, saved.Run.ID))(t).Score, 7)
		same(t, []any{saved.NewBest, saved.Best.Rank, guest.HasScored()}, []any{true, 2, true})
		same(t, got(guest.Dailies(ctx))(t).Attempts["snake"].Score, 5)
	})
}

func TestAGuestWhoLeavesDuringAnOutageGetsACodeForAllTheirRuns(t *testing.T) {
	for waiting := range 4 {
		synctest.Test(t, func(t *testing.T) {
			p := sqlitePlace(t)
			r := p.open(t)
			ada, guest := named(t, r, "ada"), r.Enter(ctx, "")
			play(t, guest, 1)
			mend := breakWrites(t, p)
			for range waiting {
				broken(t, failure(guest.Save(ctx, snake(2), nil)))
			}
			code, late, err := guest.PartingCode(ctx)
			ok(t, err)
			same(t, late, true)
			guest.Leave()
			refused(t, failure(ada.Link(ctx, code, home)), "does not work yet")

			// By now the backlog has gone round, and the code is not its last.
			time.Sleep(backlogPause + backlogPause/2)
			mend()
			eventually(t, "the code to work", func() bool { return failure(ada.Link(ctx, code, home)) == nil })
			same(t, len(history(t, ada)), 1+waiting)
			time.Sleep(time.Minute)
			same(t, p.count(t, "players"), 1)
		})
	}
}

func TestAGuestIsToldWhenThereIsNoRoomForACode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		guest := p.open(t).Enter(ctx, "")
		breakWrites(t, p)
		huge := snake(3)
		huge.Recording = make([]byte, maxBacklog-lateWrite{}.bytes())
		same(t, errors.Is(failure(guest.Save(ctx, huge, nil)), ErrKept), true)
		_, _, err := guest.PartingCode(ctx)
		refused(t, err, "cannot be claimed")
	})
}
