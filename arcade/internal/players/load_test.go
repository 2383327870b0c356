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
	p.agrees(t, r)
	best := r.Boards().Page(classic, 0, 2)
	same(t, []any{best[0].Name, best[1].Name, r.Boards().Size(classic)}, []any{"player1", "ada", stored + 1})
}
