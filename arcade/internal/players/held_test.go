package players

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitingRunsAreCountedOnceASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := sqlitePlace(t)
		r := p.open(t)
		same(t, r.Crowded(ctx), false)
		got(p.raw(t).Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
			INSERT INTO held SELECT i, 1, 'waiting', 'other', '24', 'classic', 0, '', 0, 1, 2e18, '', NULL, '', 0 FROM n`, maxWaiting))(t)
		same(t, r.Crowded(ctx), false)
		time.Sleep(time.Second)
		same(t, r.Crowded(ctx), true)
	})
}
