package players

import (
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func from(r *Registry, origin netip.Prefix, who string) *Account {
	a := r.Enter(ctx, who)
	a.Origin = origin
	return a
}

func TestAnAddressHasItsOwnLimitsOnRunsAndBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, elsewhere := sqlitePlace(t).open(t), netip.MustParsePrefix("192.0.2.2/32")
		// A class of 60, each of whom starts a game every three seconds.
		for pupil := range 60 {
			for range 20 {
				ok(t, from(r, home, key(fmt.Sprint(pupil))).AllowRun())
			}
		}
		refused(t, from(r, home, "").AllowRun(), "from your address")
		ok(t, from(r, elsewhere, "").AllowRun())

		time.Sleep(time.Minute)
		large := snake(1)
		large.Recording = make([]byte, 1<<20)
		for range 16 {
			ok(t, from(r, home, "").AllowRun())
			got(from(r, home, "").Save(ctx, large, nil))(t)
		}
		refused(t, from(r, home, "").AllowRun(), "16 MiB")
		ok(t, from(r, elsewhere, "").AllowRun())
		time.Sleep(time.Hour)
		ok(t, from(r, home, "").AllowRun())
	})
}
