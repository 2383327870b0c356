package players

import (
	"net/netip"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/feed"
)

func testRemoveRun(t *testing.T, p place) {
	c := p.open(t)
	ada := named(t, c, "ada")
	honest, cheat := play(t, ada, 5).Run, play(t, ada, 99).Run
	ok(t, c.RemoveRun(ctx, strings.ToUpper(cheat.ID)))
	same(t, top(c, classic), "ada 5")
	refused(t, c.RemoveRun(ctx, cheat.ID), "no run")
	p.agrees(t, c)
	ok(t, c.RemoveRun(ctx, honest.ID))
	same(t, top(c, classic), "")
}

func targets(t *testing.T, c *Registry) string {
	t.Helper()
	var list []string
	for _, ban := range got(c.Bans(ctx))(t) {
		list = append(list, ban.Target)
	}
	return strings.Join(list, " ")
}

func testPlayerBans(t *testing.T, p place) {
	c := p.open(t)
	friend, eve, phone := named(t, c, "friend"), named(t, c, "eve"), c.Enter(ctx, key("phone"))
	link(t, eve, phone)
	wakes, stop := feed.Wakes(&c.BansChanged)
	defer stop()
	ok(t, c.BanPlayer(ctx, "EVE"))
	ok(t, c.BanPlayer(ctx, "eve"))
	same(t, len(wakes), 1)
	same(t, [3]bool{eve.Banned(), phone.Banned(), friend.Banned()}, [3]bool{true, true, false})
	same(t, targets(t, c), "eve")

	link(t, eve, friend)
	same(t, friend.Banned(), true)
	ok(t, eve.Forget(ctx))
	same(t, p.open(t).Enter(ctx, key("phone")).Banned(), true)
	ok(t, c.Unban(ctx, " Ｅve "))
	same(t, [3]bool{eve.Banned(), phone.Banned(), friend.Banned()}, [3]bool{})
	refused(t, c.Unban(ctx, "eve"), "no ban")

	ok(t, c.BanKey(ctx, eve.Player().Name, eve.Fingerprint()))
	same(t, [2]any{eve.Banned(), p.count(t, "players")}, [2]any{true, 0})
	ok(t, eve.Rename(ctx, "reformed"))
	ok(t, c.Unban(ctx, "reformed"))
	same(t, eve.Banned(), false)

	guest := c.Enter(ctx, "")
	refused(t, c.BanPlayer(ctx, play(t, guest, 1).Run.Name), "address")
	refused(t, c.BanKey(ctx, guest.Player().Name, ""), "address")
	refused(t, c.BanPlayer(ctx, "nobody"), "no player")
}

func testAddressBans(t *testing.T, p place) {
	c := p.open(t)
	for _, text := range []string{"192.0.2.77/24", "2001:db8::/64", "::ffff:198.51.100.7/128"} {
		ok(t, c.BanAddress(ctx, netip.MustParsePrefix(text)))
	}
	refused(t, c.BanAddress(ctx, netip.Prefix{}), "not an address")
	same(t, targets(t, c), "192.0.2.0/24 2001:db8::/64 198.51.100.7/32")
	restarted := p.open(t)
	for text, banned := range map[string]bool{
		"192.0.2.1": true, "::ffff:192.0.2.1": true, "2001:db8::1%eth0": true, "198.51.100.7": true,
		"198.51.100.8": false, "2001:db8:0:1::1": false,
	} {
		same(t, [2]any{text, restarted.AddressBanned(netip.MustParseAddr(text))}, [2]any{text, banned})
	}
	refused(t, c.Unban(ctx, "192.0.2.1"), "no ban")
	refused(t, c.Unban(ctx, ""), "no ban")
	for _, text := range []string{"192.0.2.9/24", "2001:DB8::5", "１９８.51.100.7"} {
		ok(t, c.Unban(ctx, text))
	}
	same(t, targets(t, c), "")
	same(t, c.AddressBanned(netip.MustParseAddr("192.0.2.1")), false)
}
