package players

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

const (
	mostKeys = 32

	errWrongCode = domain.Refusal("that code is wrong, used or out of date")
)

// Link makes one player of this one and the one who was given the code, and returns the latter as they were.
func (a *Account) Link(ctx context.Context, code string, from netip.Prefix) (domain.Player, error) {
	r := a.registry
	return a.tryCode(ctx, code, from, func(found *store.Owner) error {
		return r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) (err error) {
			if *found, err = a.inviter(ctx, tx.Reader, code); err != nil {
				return err
			}
			// A key that is stored now must be the newer, whatever another node's clock said.
			if found.Player.Created.After(r.lastStamp) {
				r.lastStamp = found.Player.Created
			}
			me, err := a.ensureStored(ctx, tx, change)
			if err != nil {
				return err
			}
			return r.merge(ctx, tx, change, [2]store.Owner{{Key: a.member.key, Player: me}, *found})
		})
	})
}

// CodeOwner finds whom a code would link this player to, and changes nothing.
func (a *Account) CodeOwner(ctx context.Context, code string, from netip.Prefix) (domain.Player, error) {
	return a.tryCode(ctx, code, from, func(found *store.Owner) (err error) {
		*found, err = a.inviter(ctx, a.registry.store.Reader, code)
		return err
	})
}

// tryCode counts a use of a code against an address, if the code is wrong.
func (a *Account) tryCode(ctx context.Context, code string, from netip.Prefix, use func(found *store.Owner) error) (domain.Player, error) {
	if a.guest() {
		return domain.Player{}, domain.Refusal("a guest cannot enter a code, because there is no SSH key to link: " + getAKey)
	}
	if !a.registry.wrongCodes.take(from) {
		return domain.Player{}, domain.Refusal("too many wrong codes from your address; wait a minute")
	}
	var found store.Owner
	err := a.registry.awaitCode(ctx, code)
	if err == nil {
		err = use(&found)
	}
	// Hanging up does not make a guess free.
	if !errors.Is(err, errWrongCode) && ctx.Err() == nil {
		a.registry.wrongCodes.refund(from)
	}
	if err != nil {
		return domain.Player{}, err
	}
	return found.Player, nil
}

func (a *Account) inviter(ctx context.Context, from store.Reader, code string) (store.Owner, error) {
	found, err := from.CodeOwner(ctx, a.registry.codeHash(code), time.Now())
	if err != nil {
		return found, err
	}
	if !stored(found.Player) {
		return found, errWrongCode
	}
	me, _, err := owner(ctx, from, a.member.key)
	if err == nil && me.ID == found.Player.ID {
		err = domain.Refusal("that is your own code: enter it on the other device")
	}
	return found, err
}

// merge keeps the older of two players, unless that is a guest; only the second may be one.
func (r *Registry) merge(ctx context.Context, tx *store.Tx, change *store.Change, pair [2]store.Owner) error {
	link, err := newLink(ctx, tx, change, pair)
	if err != nil {
		return err
	}
	me, other := pair[0].Player, pair[1].Player
	keys := slices.Concat(link.Sides[0].Keys, link.Sides[1].Keys)
	if !other.Guest && len(keys) > mostKeys {
		return domain.Refusef("a player can have at most %d keys; remove one first", mostKeys)
	}
	// The ban would have to cover both, and a banned key cannot come in to undo the link.
	if banned, err := anyBanned(ctx, tx.Reader, keys); err != nil || banned {
		return cmp.Or[error](err, domain.Refusal("a banned player cannot be linked"))
	}
	// A merge reads all of a player's runs while every save waits.
	if !r.links.takeBoth(me.ID, other.ID) {
		return domain.Refusef("a player can link %d times an hour; try again later", linksAnHour)
	}
	if other.Guest {
		// A guest has no key to come back with, so there is nothing to undo: the runs are this key's.
		if err := tx.TieRuns(ctx, other.ID, pair[0].Key); err != nil {
			return err
		}
		return tx.Merge(ctx, me, other, link.At)
	}
	kept, gone := byAge(link.Sides)
	if err := tx.PutLink(ctx, kept.Player.ID, link); err != nil {
		return err
	}
	if err := tx.TieRuns(ctx, gone.Player.ID, gone.Keys[0].Fingerprint); err != nil {
		return err
	}
	// Whoever entered the code is pointed out, even if theirs is the player that is kept.
	if err := tx.MarkLinked(ctx, me.ID, link.At); err != nil {
		return err
	}
	if err := tx.SetPreferences(ctx, joined(link).Player); err != nil {
		return err
	}
	if err := r.spreadClaims(ctx, tx, fingerprints(keys)); err != nil {
		return err
	}
	if err := tx.RetireName(ctx, gone.Player.Name, link.At); err != nil {
		return err
	}
	return tx.Merge(ctx, kept.Player, gone.Player, link.At)
}

// newLink reads what two players bring to a link.
func newLink(ctx context.Context, tx *store.Tx, change *store.Change, pair [2]store.Owner) (store.Link, error) {
	link := store.Link{At: time.Now().UTC()}
	for i, who := range pair {
		keys, err := touch(ctx, tx, change, who.Player.ID)
		if err != nil {
			return link, err
		}
		if err := closeLeagueWeeks(ctx, tx, keys[0].Fingerprint); err != nil {
			return link, err
		}
		ratings, err := tx.Ratings(ctx, who.Player.ID)
		if err != nil {
			return link, err
		}
		link.Sides[i] = store.Side{Player: who.Player, Keys: keys, Via: cmp.Or(who.Key, keys[0].Fingerprint), Ratings: ratings}
		earlier, err := tx.Links(ctx, who.Player.ID, time.Now())
		if err != nil {
			return link, err
		}
		// A link must not settle before those that it builds on, whatever another node's clock said.
		for _, before := range earlier {
			if before.At.After(link.At) {
				link.At = before.At
			}
		}
	}
	return link, nil
}

// Keys lists the player's keys, oldest first. A guest has none.
func (a *Account) Keys(ctx context.Context) ([]domain.Key, error) {
	if a.guest() {
		return nil, nil
	}
	_, keys, err := owner(ctx, a.registry.store.Reader, a.fingerprint)
	return keys, err
}
