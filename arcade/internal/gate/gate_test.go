package gate

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheMemoryOfAddressesIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := New(Options{ConnectRate: 1})
		visit := func(n int) {
			from := netip.AddrFrom4([4]byte{10, byte(n >> 16), byte(n >> 8), byte(n)})
			if refused := g.Connect(from); refused != nil {
				t.Fatal(refused.Message)
			}
			g.Disconnect(from)
		}
		for n := range maxRates + 1000 {
			visit(n)
		}
		if len(g.rates) != maxRates || g.Origins() > 0 {
			t.Errorf("%d rates and %d counts are kept", len(g.rates), g.Origins())
		}
		time.Sleep(2 * time.Minute)
		if visit(1 << 20); len(g.rates) != 1 {
			t.Errorf("%d rates are kept after they have all refilled", len(g.rates))
		}
	})
}
