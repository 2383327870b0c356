package players

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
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
