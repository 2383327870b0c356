package players

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

const (
	// Twelve of these 23, no two of which look alike, make 54 bits.
	codeAlphabet  = "34679ACDEFGHJKMNPQRTWXY"
	codeLife      = 10 * time.Minute
	guestCodeLife = 7 * 24 * time.Hour
	mostKeys      = 32

	errWrongCode = domain.Refusal("that code is wrong, used or out of date")
)

// LinkCode makes a code, good once, with which another key joins this player.
// A guest's code hands their runs to the key that enters it.
func (a *Account) LinkCode(ctx context.Context) (string, error) {
	text := randomText(codeAlphabet, 12)
	code := text[:4] + "-" + text[4:8] + "-" + text[8:]
	life := codeLife
	if a.guest() {
		life = guestCodeLife
	}
	// Guests all ask at once at a shutdown, so this shares its commit.
	var nothingToClaim bool
	err := a.registry.write(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		if a.guest() {
			runs, err := tx.History(ctx, a.Player().ID, 0, 1)
			if nothingToClaim = len(runs) == 0; nothingToClaim {
				return err
			}
		}
		player, err := a.ensureStored(ctx, tx, change)
		if err != nil {
			return err
		}
		return tx.SetCode(ctx, player.ID, a.registry.codeHash(code), time.Now().Add(life))
	})
	if err != nil {
		return "", err
	}
	if nothingToClaim {
		return "", domain.Refusal("you are a guest with no runs to claim yet; to link devices you need an SSH key: " + getAKey)
	}
	return code, nil
}

func (r *Registry) codeHash(code string) string {
	sum := r.digest("code", plain(code))
	return hex.EncodeToString(sum[:])
}

// Link makes one player of this one and the one who was given the code.
func (a *Account) Link(ctx context.Context, code string, from netip.Prefix) error {
	if a.guest() {
		return domain.Refusal("a guest cannot enter a code, because there is no SSH key to link: " + getAKey)
	}
	r := a.registry
	if !r.wrongCodes.take(from) {
		return domain.Refusal("too many wrong codes from your address; wait a minute")
	}
	err := r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		inviter, err := tx.CodeOwner(ctx, r.codeHash(code), time.Now())
		if err != nil {
			return err
		}
		if !stored(inviter) {
			return errWrongCode
		}
		// A key that is stored now must be the newer, whatever another node's clock said.
		if inviter.Created.After(r.lastStamp) {
			r.lastStamp = inviter.Created
		}
		me, err := a.ensureStored(ctx, tx, change)
		if err != nil {
			return err
		}
		if me.ID == inviter.ID {
			return domain.Refusal("that is your own code: enter it on the other device")
		}
		return r.merge(ctx, tx, change, me, inviter)
	})
	// Hanging up does not make a guess free.
	if !errors.Is(err, errWrongCode) && ctx.Err() == nil {
		r.wrongCodes.refund(from)
	}
	return err
}

// merge keeps the older of two players, unless that is a guest; only other may be one.
func (r *Registry) merge(ctx context.Context, tx *store.Tx, change *store.Change, me, other domain.Player) error {
	mine, err := touch(ctx, tx, change, me.ID)
	if err != nil {
		return err
	}
	theirs, err := touch(ctx, tx, change, other.ID)
	if err != nil {
		return err
	}
	keys := fingerprints(slices.Concat(mine, theirs))
	if !other.Guest && len(keys) > mostKeys {
		return domain.Refusef("a player can have at most %d keys; remove one first", mostKeys)
	}
	// A merge reads all of a player's runs while every save waits.
	if !r.links.takeBoth(me.ID, other.ID) {
		return domain.Refusef("a player can link %d times an hour; try again later", linksAnHour)
	}
	if other.Guest {
		return tx.Merge(ctx, me, other, r.stamp())
	}
	// Whoever entered the code is pointed out, even if theirs is the player that is kept.
	if err := tx.MarkLinked(ctx, me.ID, r.stamp()); err != nil {
		return err
	}
	kept, gone := me, other
	if cmp.Or(theirs[0].Added.Compare(mine[0].Added), cmp.Compare(theirs[0].Fingerprint, mine[0].Fingerprint)) < 0 {
		kept, gone = other, me
	}
	kept.Settings = cmp.Or(kept.Settings, gone.Settings)
	if err := tx.SetPreferences(ctx, kept); err != nil {
		return err
	}
	if err := r.spreadClaims(ctx, tx, keys); err != nil {
		return err
	}
	if err := spreadBan(ctx, tx, change, keys); err != nil {
		return err
	}
	return tx.Merge(ctx, kept, gone, r.stamp())
}

// Keys lists the player's keys, oldest first. A guest has none.
func (a *Account) Keys(ctx context.Context) ([]domain.Key, error) {
	if a.guest() {
		return nil, nil
	}
	_, keys, err := owner(ctx, a.registry.store.Reader, a.fingerprint)
	return keys, err
}

// Unlink removes a key that is newer than the one in use. The runs stay. So
// whoever has got hold of a code cannot lock the owner out with a new key,
// though with one that is older than the owner's they can.
func (a *Account) Unlink(ctx context.Context, fingerprint string) error {
	fingerprint = strings.TrimSpace(names.Printable(fingerprint))
	return a.registry.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		_, keys, err := owner(ctx, tx.Reader, a.member.key)
		if err != nil {
			return err
		}
		switch unwanted, inUse := position(keys, fingerprint), position(keys, a.member.key); {
		case unwanted < 0:
			return domain.Refusef("%s is not one of your keys", names.Quote(fingerprint))
		case unwanted == inUse:
			return domain.Refusal("you cannot remove the key that you are using")
		case unwanted < inUse:
			return domain.Refusal("you can remove only keys that are newer than the one you are using")
		}
		change.Keys = append(change.Keys, fingerprint)
		return tx.RemoveKey(ctx, fingerprint)
	})
}
