package players

import (
	"net/netip"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
)

func testRemoveRun(t *testing.T, p place) {
	r := p.open(t)
	ada := named(t, r, "ada")
	honest, cheat := play(t, ada, 5).Run, play(t, ada, 99).Run
	ok(t, r.RemoveRun(ctx, strings.ToUpper(cheat.ID)))
	same(t, top(r, classic), "ada 5")
	refused(t, r.RemoveRun(ctx, cheat.ID), "no run")
	p.agrees(t, r)
	ok(t, r.RemoveRun(ctx, honest.ID))
	same(t, top(r, classic), "")
}

func targets(t *testing.T, r *Registry) string {
	t.Helper()
	var list []string
	for _, ban := range got(r.Bans(ctx))(t) {
		list = append(list, ban.Target)
	}
	return strings.Join(list, " ")
}

func testPlayerBans(t *testing.T, p place) {
	r := p.open(t)
	friend, eve, phone := named(t, r, "friend"), named(t, r, "eve"), r.Enter(ctx, key("phone"))
	link(t, eve, phone)
	settle(t, r)
	wakes, stop := feed.Wakes(&r.BansChanged)
	defer stop()
	ok(t, failure(r.BanPlayer(ctx, "EVE", domain.BanTerms{})))
	ok(t, failure(r.BanPlayer(ctx, "eve", domain.BanTerms{})))
	same(t, len(wakes), 1)
	same(t, [3]bool{isBanned(eve), isBanned(phone), isBanned(friend)}, [3]bool{true, true, false})
	same(t, targets(t, r), "eve")

	refused(t, failure(friend.Link(ctx, got(eve.LinkCode(ctx))(t), home)), "banned")
	refused(t, failure(eve.Link(ctx, got(friend.LinkCode(ctx))(t), home)), "banned")
	same(t, isBanned(friend), false)
	ok(t, failure(eve.Forget(ctx)))
	same(t, isBanned(p.open(t).Enter(ctx, key("phone"))), true)
	ok(t, r.Unban(ctx, " Ｅve "))
	same(t, [3]bool{isBanned(eve), isBanned(phone), isBanned(friend)}, [3]bool{})
	refused(t, r.Unban(ctx, "eve"), "no ban")

	ok(t, failure(r.BanKey(ctx, eve.Player().Name, eve.Fingerprint(), domain.BanTerms{})))
	same(t, [2]any{isBanned(eve), p.count(t, "players")}, [2]any{true, 1})
	ok(t, eve.Rename(ctx, "reformed"))
	ok(t, r.Unban(ctx, "reformed"))
	same(t, isBanned(eve), false)

	guest := r.Enter(ctx, "")
	refused(t, failure(r.BanPlayer(ctx, play(t, guest, 1).Run.Name, domain.BanTerms{})), "address")
	refused(t, failure(r.BanKey(ctx, guest.Player().Name, "", domain.BanTerms{})), "address")
	refused(t, failure(r.BanPlayer(ctx, "nobody", domain.BanTerms{})), "no player")
}

func testAddressBans(t *testing.T, p place) {
	r := p.open(t)
	for _, text := range []string{"192.0.2.77/24", "2001:db8::/64", "::ffff:198.51.100.7/128"} {
		ok(t, r.BanAddress(ctx, netip.MustParsePrefix(text), domain.BanTerms{}))
	}
	refused(t, r.BanAddress(ctx, netip.Prefix{}, domain.BanTerms{}), "not an address")
	same(t, targets(t, r), "192.0.2.0/24 2001:db8::/64 198.51.100.7/32")
	restarted := p.open(t)
	for text, banned := range map[string]bool{
		"192.0.2.1": true, "::ffff:192.0.2.1": true, "2001:db8::1%eth0": true, "198.51.100.7": true,
		"198.51.100.8": false, "2001:db8:0:1::1": false,
	} {
		same(t, [2]any{text, addressBanned(restarted, netip.MustParseAddr(text))}, [2]any{text, banned})
	}
	refused(t, r.Unban(ctx, "192.0.2.1"), "no ban")
	refused(t, r.Unban(ctx, ""), "no ban")
	for _, text := range []string{"192.0.2.9/24", "2001:DB8::5", "１９８.51.100.7"} {
		ok(t, r.Unban(ctx, text))
	}
	same(t, targets(t, r), "")
	same(t, addressBanned(r, netip.MustParseAddr("192.0.2.1")), false)
}

func isBanned(a *Account) bool {
	_, banned := a.Ban()
	return banned
}

func addressBanned(r *Registry, address netip.Addr) bool {
	_, banned := r.AddressBan(address)
	return banned
}

// A rename can be committed just after a ban, and a banned admin is still let in.
func testBannedAndRenamed(t *testing.T, p place) {
	r := p.open(t)
	eve := named(t, r, "eve")
	run := play(t, eve, 5).Run
	ok(t, failure(r.BanPlayer(ctx, "eve", domain.BanTerms{})))
	ok(t, eve.Rename(ctx, "mallory"))
	refused(t, failure(r.Run(ctx, run.ID)), "no run")
	play(t, eve, 9)
	heir := named(t, r, "ada")
	ok(t, heir.Rename(ctx, "eve"))
	play(t, heir, 2)
	same(t, top(r, classic), "eve 2")
}
