package players

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/store/storetest"
)

func testChangesWhileLoading(t *testing.T, p place) {
	const stored = 3000
	storetest.Fill(t, p.store(t), stored, 1)
	r := p.openWith(t, Options{Patience: time.Nanosecond})
	play(t, r.Enter(ctx, key("player1")), 900)
	ok(t, r.Enter(ctx, key("player2")).Rename(ctx, "renamed"))
	play(t, named(t, r, "ada"), 800)

	<-r.Boards().Loaded()
	best := r.Boards().Page(classic, 0, 2)
	same(t, []any{best[0].Name, best[1].Name, r.Boards().Size(classic)}, []any{"player1", "ada", stored + 1})
	p.agrees(t, r)
}

func TestBoardsThatCannotBeLoadedAreReportedAndTriedAgain(t *testing.T) {
	p := sqlitePlace(t)
	storetest.Fill(t, p.store(t), 3000, 1)
	db := p.raw(t)
	got(db.Exec(`UPDATE bests SET score = 'spoilt' WHERE period = 'all' AND player = $1`, storetest.PlayerID(1)))(t)
	r := p.openWith(t, Options{Patience: time.Nanosecond})
	eventually(t, "bad health", func() bool { return r.Health(ctx) != nil })
	play(t, named(t, r, "ada"), 800)

	got(db.Exec(`UPDATE bests SET score = 1 WHERE score = 'spoilt'`))(t)
	<-r.Boards().Loaded()
	same(t, r.Boards().Page(classic, 0, 1)[0].Name, "ada")
	eventually(t, "good health", func() bool { return r.Health(ctx) == nil })
}
