package players

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

// For a week, a link can be undone from either side, so a code that someone is
// talked into entering or giving away costs them nothing. The link's record
// has what each side brought, and each run follows a key. Claims, held runs,
// leagues and bans belong to keys anyway, so undoing gives no attempt back and lifts no ban.

// Unlink parts a key from the one in use. If a link of the last week joined
// them, it is undone, and other is the name that the key's player has again.
// Otherwise the key must be the newer of the two, and leaves with nothing.
func (a *Account) Unlink(ctx context.Context, fingerprint string) (other string, err error) {
	fingerprint = strings.TrimSpace(names.Printable(fingerprint))
	var parted string
	err = a.registry.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		player, keys, err := owner(ctx, tx.Reader, a.member.key)
		if err != nil {
			return err
		}
		links, err := tx.Links(ctx, player.ID, time.Now())
		if err != nil {
			return err
		}
		joining := slices.IndexFunc(links, func(link store.Link) bool {
			mine := link.SideOf(a.member.key)
			return mine >= 0 && link.Sides[1-mine].Has(fingerprint)
		})
		switch unwanted, inUse := position(keys, fingerprint), position(keys, a.member.key); {
		case unwanted < 0:
			return domain.Refusef("%s is not one of your keys", names.Quote(fingerprint))
		case unwanted == inUse:
			return domain.Refusal("you cannot remove the key that you are using; to undo a link, remove the other side's key")
		case joining >= 0:
			parted, err = a.registry.undo(ctx, tx, change, a.member.key, player, links, joining)
			return err
		case unwanted < inUse:
			return domain.Refusal("a week after a link, you can remove only keys that are newer than the one you are using")
		}
		parted, change.Keys = "", append(change.Keys, fingerprint)
		if err := passOn(ctx, tx, player.ID, links, fingerprint, a.member.key); err != nil {
			return err
		}
		if err := tx.MoveHeld(ctx, fingerprint, a.member.key); err != nil {
			return err
		}
		if err := tx.MoveContests(ctx, fingerprint, a.member.key); err != nil {
			return err
		}
		if err := tx.MoveLeagues(ctx, fingerprint, a.member.key); err != nil {
			return err
		}
		return tx.RemoveKey(ctx, fingerprint)
	})
	if err != nil {
		return "", err
	}
	return parted, nil
}

// passOn gives a key's part in some links to another key of the same side.
func passOn(ctx context.Context, tx *store.Tx, player domain.PlayerID, links []store.Link, key, heir string) error {
	for _, link := range links {
		if i := link.SideOf(key); i >= 0 {
			side := &link.Sides[i]
			side.Keys = slices.DeleteFunc(side.Keys, func(k domain.Key) bool { return k.Fingerprint == key })
			if side.Via == key {
				side.Via = heir
			}
			if err := tx.PutLink(ctx, player, link); err != nil {
				return err
			}
		}
	}
	return tx.RetieRuns(ctx, key, heir)
}

// undoFirst undoes the oldest link that joins a key of a player to others, and
// returns the name of the other side, or "" if there is no such link.
func (r *Registry) undoFirst(ctx context.Context, tx *store.Tx, change *store.Change, key string, player domain.Player) (string, error) {
	links, err := tx.Links(ctx, player.ID, time.Now())
	first := slices.IndexFunc(links, func(link store.Link) bool { return link.SideOf(key) >= 0 })
	if err != nil || first < 0 {
		return "", err
	}
	return r.undo(ctx, tx, change, key, player, links, first)
}

// undo makes two players of one, and returns the name of the one who does not have the key.
func (r *Registry) undo(ctx context.Context, tx *store.Tx, change *store.Change, key string, player domain.Player, links []store.Link, undone int) (string, error) {
	link := links[undone]
	halves := withoutLink(links, undone)
	if _, err := touch(ctx, tx, change, player.ID); err != nil {
		return "", err
	}
	if err := closeLeagueWeeks(ctx, tx, key); err != nil {
		return "", err
	}
	if err := tx.DeleteLink(ctx, link); err != nil {
		return "", err
	}
	for i := range halves {
		half := &halves[i]
		change.Players = append(change.Players, half.Player.ID)
		if err := r.replaceBarredName(ctx, tx, half); err != nil {
			return "", err
		}
		for j, other := range links {
			if j != undone && half.Has(other.Sides[0].Via) {
				if err := tx.PutLink(ctx, half.Player.ID, other); err != nil {
					return "", err
				}
			}
		}
	}
	if err := tx.RetireName(ctx, player.Name, time.Now()); err != nil {
		return "", err
	}
	stays, leaves := byAge(halves)
	other := halves[0]
	if other.Has(key) {
		other = halves[1]
	}
	since := tx.Calendar().DayOf(link.At)
	if err := tx.Split(ctx, player, stays, leaves, since, ratedMatchesADay); err != nil {
		return "", err
	}
	if err := rescoreLinkedWeek(ctx, tx, link, fingerprints(slices.Concat(stays.Keys, leaves.Keys))); err != nil {
		return "", err
	}
	return other.Player.Name, r.partClaims(ctx, tx, halves, since)
}

// withoutLink works out the two players that there would be had one of a
// player's links never been made. Whoever joined later stays with the key that
// they exchanged a code with, and their link is corrected in place.
func withoutLink(links []store.Link, undone int) [2]store.Side {
	halves := links[undone].Sides
	for i := undone + 1; i < len(links); i++ {
		later := &links[i]
		for s, side := range later.Sides {
			if h := (store.Link{Sides: halves}).SideOf(side.Via); h >= 0 {
				later.Sides[s] = halves[h]
				later.Sides[s].Via = side.Via
				halves[h] = joined(*later)
				break
			}
		}
	}
	return halves
}

func compareKeys(a, b domain.Key) int {
	return cmp.Or(a.Added.Compare(b.Added), cmp.Compare(a.Fingerprint, b.Fingerprint))
}

func byAge(sides [2]store.Side) (older, newer store.Side) {
	if compareKeys(sides[1].Keys[0], sides[0].Keys[0]) < 0 {
		return sides[1], sides[0]
	}
	return sides[0], sides[1]
}

// joined is the player that a link makes: the older, with all that the newer has.
func joined(link store.Link) store.Side {
	older, newer := byAge(link.Sides)
	both := store.Side{Player: older.Player, Keys: slices.Concat(older.Keys, newer.Keys), Ratings: older.Ratings.Merged(newer.Ratings)}
	both.Player.Settings = cmp.Or(older.Player.Settings, newer.Player.Settings)
	slices.SortFunc(both.Keys, compareKeys)
	for i, key := range both.Keys {
		if newer.Has(key.Fingerprint) || link.Sides[0].Has(key.Fingerprint) {
			both.Keys[i].Linked = link.At
		}
	}
	return both
}

// replaceBarredName gives a generated name to a side whose own an admin has taken away meanwhile.
func (r *Registry) replaceBarredName(ctx context.Context, tx *store.Tx, side *store.Side) error {
	barred, err := barredLike(ctx, tx, side.Keys, side.Player.Name, alike)
	if err != nil || len(barred) == 0 {
		return err
	}
	for try := 0; ; {
		side.Player.Name, try = r.generatedName(side.Keys[0].Fingerprint, try)
		uses, err := tx.NamesLike(ctx, []string{side.Player.Name}, time.Now())
		if err != nil || len(uses) == 0 && !alike(side.Player.Name, barred[0]) {
			return err
		}
	}
}

// creditMatch notes a rated match in the links of a key's player, so that what
// was won or lost goes with that key when one is undone. Each side is rated on
// its own points, or a strong one could win at a weak one's odds.
func creditMatch(ctx context.Context, tx *store.Tx, player domain.PlayerID, key string, m match, seat int) error {
	now := time.Now().UTC()
	links, err := tx.Links(ctx, player, now)
	if err != nil {
		return err
	}
	for _, link := range links {
		if i := link.SideOf(key); i >= 0 {
			ratings := link.Sides[i].Ratings
			rating, rated := ratings[m.game]
			if !rated {
				rating.Points = firstRating
			}
			ratings[m.game] = store.Rating{Points: m.pointsAfter(seat, rating.Points), Played: rating.Played + 1, At: now}
			if err := tx.PutLink(ctx, player, link); err != nil {
				return err
			}
		}
	}
	return nil
}
