package players

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
)

func testLookAlikes(t *testing.T, p place) {
	r := p.open(t)
	paul, eve := named(t, r, "paul"), named(t, r, "eve")
	refused(t, eve.Rename(ctx, "PauI"), "looks like")

	// Names that were stored under other rules stay, and are indexed at the next start.
	got(p.raw(t).Exec(`UPDATE players SET skeleton = '', skeleton_version = 'old'`))(t)
	ok(t, eve.Rename(ctx, "PauI"))
	ok(t, eve.Rename(ctx, "eve"))
	p.open(t)
	refused(t, eve.Rename(ctx, "PauI"), "looks like")
	got(p.raw(t).Exec(`UPDATE players SET name = 'PauI', name_key = 'paui', skeleton_version = '' WHERE name = 'eve'`))(t)
	p.open(t)
	ok(t, eve.Rename(ctx, "PAUI"))
	ok(t, paul.Rename(ctx, "Paul"))
	refused(t, eve.Rename(ctx, "paul"), "taken")

	for who := range strings.FieldsSeq("a b c d e f g h") {
		if generated := names.Generated(key(who), 0); strings.Contains(generated, "l") {
			ok(t, eve.Rename(ctx, strings.ReplaceAll(generated, "l", "I")))
			same(t, r.Enter(ctx, key(who)).Player().Name, names.Generated(key(who), 1))
			return
		}
	}
	t.Fatal("no generated name has an l")
}

func testBarredNames(t *testing.T, p place) {
	r := p.open(t)
	rude, phone := named(t, r, "Rudely"), named(t, r, "phone")
	link(t, rude, phone)
	ok(t, r.RenamePlayer(ctx, "Rudely", "player-1"))
	for _, variant := range []string{"rudeIy", "Rudely_", "Rudely1", "Rüdely"} {
		refused(t, rude.Rename(ctx, variant), "admin")
	}
	got(rude.Unlink(ctx, key("phone")))(t)
	same(t, [2]string{rude.Player().Name, phone.Player().Name}, [2]string{names.Generated(key("Rudely"), 0), "phone"})
	got(rude.Forget(ctx))(t)
	refused(t, rude.Rename(ctx, "Rudely"), "admin")

	ok(t, r.RenamePlayer(ctx, "phone", "Rudely"))
	ok(t, phone.Rename(ctx, "polite"))
	ok(t, phone.Rename(ctx, "Rudely"))

	// An admin may give a variant, which does not give the name back.
	ok(t, r.RenamePlayer(ctx, "Rudely", "Rudely2"))
	ok(t, phone.Rename(ctx, "RUDELY2"))
	refused(t, phone.Rename(ctx, "Rudely"), "admin")
}

func testForgetAsADuelEnds(t *testing.T, p place) {
	r := p.open(t)
	ada, bob := named(t, r, "ada"), named(t, r, "bob")
	ended := domain.Run{Game: "snake", Mode: "duel", Opponent: ada.Player().Name, At: time.Now()}
	got(ada.Forget(ctx))(t)
	got(bob.Save(ctx, ended, nil))(t)
	same(t, history(t, bob)[0].Opponent, "")

	ended.Opponent, ended.At = named(t, r, "ada").Player().Name, time.Now()
	got(bob.Save(ctx, ended, nil))(t)
	same(t, history(t, bob)[0].Opponent, "ada")
}
