package players

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/width"

	"example.com/arcade/arcade/internal/domain"
)

func testLinking(t *testing.T, p place) {
	r := p.open(t)
	old, young, rival := named(t, r, "old"), named(t, r, "young"), named(t, r, "rival")
	id := old.Player().ID
	play(t, old, 5)
	play(t, young, 9)
	duel(t, rival, old)
	duel(t, young, rival)
	rating := duel(t, young, rival).After[0]
	ok(t, young.SetSettings(ctx, domain.Settings{Theme: "ascii"}))

	link(t, young, old)
	same(t, young.Player(), old.Player())
	same(t, [3]any{old.Player().ID, old.Player().Name, old.Player().Settings.Theme}, [3]any{id, "old", "ascii"})
	same(t, top(r, classic), "old 9")
	same(t, strings.HasPrefix(top(r, duels), "old "+strconv.Itoa(rating)+", rival"), true)
	same(t, duel(t, old, rival).Rated, false)
	same(t, len(history(t, young)), 2)
	refused(t, failure(r.FindPlayer(ctx, "young")), "no player")

	link(t, young, r.Enter(ctx, key("new")))
	keys := got(old.Keys(ctx))(t)
	same(t, fingerprints(keys), []string{key("old"), key("young"), key("new")})
	same(t, [3]bool{keys[0].Linked.IsZero(), keys[1].Linked.IsZero(), keys[2].Linked.IsZero()}, [3]bool{false, false, false})
	p.agrees(t, r)
}

func testLinkCodes(t *testing.T, p place) {
	r := p.open(t)
	ada, bob := named(t, r, "ada"), named(t, r, "bob")
	replaced, code := got(ada.LinkCode(ctx))(t), got(ada.LinkCode(ctx))(t)
	same(t, regexp.MustCompile(`^\w{4}-\w{4}-\w{4}$`).MatchString(code), true)
	same(t, 12*math.Log2(float64(len(codeAlphabet))) >= 50, true)
	same(t, p.count(t, "codes WHERE lower(hash) LIKE '%"+plain(code)+"%' OR hash = '"+code+"'"), 0)

	refused(t, failure(bob.Link(ctx, replaced, home)), "wrong")
	refused(t, failure(bob.Link(ctx, "", home)), "wrong")
	refused(t, failure(ada.Link(ctx, code, home)), "your own")
	refused(t, failure(r.Enter(ctx, "").Link(ctx, code, home)), "ssh-keygen")
	typed := "\u200b " + width.Widen.String(strings.ToLower(strings.Replace(code, "-", " – ", 1))) + "\r\n"
	ok(t, failure(bob.Link(ctx, typed, home)))
	refused(t, failure(r.Enter(ctx, key("eve")).Link(ctx, code, home)), "wrong")
	same(t, p.count(t, "players"), 1)
}

func testUnlinking(t *testing.T, p place) {
	r := p.open(t)
	ada, phone := named(t, r, "ada"), r.Enter(ctx, key("phone"))
	alone := phone.Player()
	link(t, ada, phone)
	same(t, got(ada.Keys(ctx))(t)[0].Linked.IsZero(), true)
	play(t, phone, 5)
	settle(t, r)
	code := got(phone.LinkCode(ctx))(t)

	refused(t, failure(phone.Unlink(ctx, key("ada"))), "newer")
	refused(t, failure(ada.Unlink(ctx, key("ada"))), "are using")
	refused(t, failure(named(t, r, "eve").Unlink(ctx, key("phone"))), "not one of your keys")
	ok(t, failure(ada.Unlink(ctx, key("phone"))))
	same(t, phone.Player(), alone)
	same(t, [2]int{len(history(t, ada)), len(history(t, phone))}, [2]int{1, 0})
	refused(t, failure(phone.Link(ctx, code, home)), "wrong")
}

func testGuestClaim(t *testing.T, p place) {
	r := p.open(t)
	guest := r.Enter(ctx, "")
	refused(t, failure(guest.LinkCode(ctx)), "no runs")
	play(t, guest, 7)
	same(t, top(r, classic), guest.Player().Name+" 7")

	ada := r.Enter(ctx, key("ada"))
	name := ada.Player().Name
	link(t, guest, ada)
	same(t, [2]any{ada.Player().Name, ada.Player().Guest}, [2]any{name, false})
	same(t, top(r, classic), name+" 7")
	same(t, [2]int{p.count(t, "players"), p.count(t, "player_keys")}, [2]int{1, 1})

	// The guest's connection gains no hold on the player who claimed its runs.
	same(t, play(t, guest, 9).Run.Player == ada.Player().ID, false)
	ok(t, failure(guest.Forget(ctx)))
	same(t, top(r, classic), name+" 7")
	p.agrees(t, r)
}

func TestLeavingASessionKeepsAGuestsCode(t *testing.T) {
	r := sqlitePlace(t).open(t)
	guest, ada := r.Enter(ctx, ""), named(t, r, "ada")
	parting := func() string {
		code, _, err := guest.PartingCode(ctx)
		ok(t, err)
		return code
	}
	play(t, guest, 7)
	first := parting()
	same(t, parting(), first)

	asked := got(guest.LinkCode(ctx))(t)
	same(t, parting(), asked)
	refused(t, failure(ada.Link(ctx, first, home)), "wrong")
	ok(t, failure(ada.Link(ctx, asked, home)))

	// A code that was used does not come back.
	play(t, guest, 9)
	next := parting()
	refused(t, failure(ada.Link(ctx, asked, home)), "wrong")
	ok(t, failure(ada.Link(ctx, next, home)))
	same(t, top(r, classic), "ada 9")
}

func TestCodesExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := sqlitePlace(t).open(t)
		for life, fingerprint := range map[time.Duration]string{10 * time.Minute: key("ada"), 7 * 24 * time.Hour: ""} {
			inviter, joiner := r.Enter(ctx, fingerprint), r.Enter(ctx, key(life.String()))
			play(t, inviter, 1)
			code := got(inviter.LinkCode(ctx))(t)
			time.Sleep(life)
			refused(t, failure(joiner.Link(ctx, code, home)), "out of date")
			code = got(inviter.LinkCode(ctx))(t)
			time.Sleep(life - time.Second)
			ok(t, failure(joiner.Link(ctx, code, home)))
		}
	})
}

func TestKeysAreLimited(t *testing.T) {
	r := sqlitePlace(t).openWith(t, Options{NoRateLimits: true})
	ada := named(t, r, "ada")
	for i := range mostKeys - 1 {
		link(t, ada, r.Enter(ctx, key(strconv.Itoa(i))))
	}
	refused(t, failure(r.Enter(ctx, key("more")).Link(ctx, got(ada.LinkCode(ctx))(t), home)), "at most 32 keys")
}

func TestLinksAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := sqlitePlace(t).open(t)
		older, ada, phone := named(t, r, "older"), named(t, r, "ada"), r.Enter(ctx, key("phone"))
		for range linksAnHour - 1 {
			link(t, ada, phone)
			ok(t, failure(ada.Unlink(ctx, key("phone"))))
		}
		// Becoming another player does not start the count again.
		link(t, ada, older)
		refused(t, failure(phone.Link(ctx, got(ada.LinkCode(ctx))(t), home)), "10 times an hour")
		time.Sleep(time.Hour)
		link(t, ada, phone)
	})
}
