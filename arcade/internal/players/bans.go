package players

import (
	"cmp"
	"context"
	"net/netip"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

// BanPlayer bans all of a stored player's keys. A banned key cannot come in to
// undo a link, so those of the last week are undone first. The ban falls on the
// side that brought the name, or on the oldest if none did.
func (r *Registry) BanPlayer(ctx context.Context, name string, terms domain.BanTerms) (domain.Banned, error) {
	var banned domain.Banned
	err := r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		player, err := findPlayer(ctx, tx.Reader, name)
		if err != nil {
			return err
		}
		if player.Guest {
			return cannotBanGuest(player.Name)
		}
		key, err := keyBehindName(ctx, tx.Reader, player)
		if err != nil {
			return err
		}
		banned, err = r.banSide(ctx, tx, change, player.Name, key, terms)
		return err
	})
	return banned, err
}

// keyBehindName is a key of the side that brought a player's name to a link, or else their oldest.
func keyBehindName(ctx context.Context, r store.Reader, player domain.Player) (string, error) {
	links, err := r.Links(ctx, player.ID, time.Now())
	if err != nil {
		return "", err
	}
	for _, link := range links {
		for _, side := range link.Sides {
			if names.Key(side.Player.Name) == names.Key(player.Name) {
				return side.Keys[0].Fingerprint, nil
			}
		}
	}
	keys, err := r.Keys(ctx, player.ID)
	if err != nil {
		return "", err
	}
	return keys[0].Fingerprint, nil
}

// BanKey is BanPlayer for the key of a player who need not be stored.
func (r *Registry) BanKey(ctx context.Context, name, fingerprint string, terms domain.BanTerms) (domain.Banned, error) {
	if fingerprint == "" {
		return domain.Banned{}, cannotBanGuest(name)
	}
	var banned domain.Banned
	err := r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) (err error) {
		banned, err = r.banSide(ctx, tx, change, name, fingerprint, terms)
		return err
	})
	return banned, err
}

// banSide undoes a key's links, and bans it and the keys that are still its player's.
func (r *Registry) banSide(ctx context.Context, tx *store.Tx, change *store.Change, name, key string, terms domain.BanTerms) (domain.Banned, error) {
	var parted []string
	for {
		player, keys, err := owner(ctx, tx.Reader, key)
		if err != nil {
			return domain.Banned{}, err
		}
		other, err := r.undoFirst(ctx, tx, change, key, player)
		if err != nil {
			return domain.Banned{}, err
		}
		if other == "" {
			return domain.Banned{Name: cmp.Or(player.Name, name), Parted: parted}, addBans(ctx, tx, change, banOn(name, terms), fingerprints(keys))
		}
		parted = append(parted, other)
	}
}

func cannotBanGuest(name string) error {
	return domain.Refusef("%s is a guest and has no key to ban; ban the address instead", names.Quote(name))
}

func banOn(name string, terms domain.BanTerms) store.Ban {
	return store.Ban{Ban: domain.Ban{Target: names.Printable(name), At: time.Now(), BanTerms: terms}, NameKey: names.Key(name)}
}

// BanAddress bans a range of addresses.
func (r *Registry) BanAddress(ctx context.Context, addresses netip.Prefix, terms domain.BanTerms) error {
	addresses, err := domain.ParseRange(addresses.String())
	if err != nil {
		return domain.Refusal("that is not an address or a CIDR range")
	}
	subject := addresses.String()
	return r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		return addBans(ctx, tx, change, store.Ban{Ban: domain.Ban{Target: subject, At: time.Now(), BanTerms: terms}}, []string{subject})
	})
}

func addBans(ctx context.Context, tx *store.Tx, change *store.Change, ban store.Ban, subjects []string) error {
	for _, ban.Subject = range subjects {
		if err := prepareBan(ctx, tx, change, ban.Subject); err != nil {
			return err
		}
		if err := tx.AddBan(ctx, ban); err != nil {
			return err
		}
	}
	return nil
}

func liftBan(ctx context.Context, tx *store.Tx, change *store.Change, subject string) error {
	if err := prepareBan(ctx, tx, change, subject); err != nil {
		return err
	}
	return tx.RemoveBan(ctx, subject)
}

// prepareBan comes before a subject is banned or unbanned, which hides or shows its player everywhere.
func prepareBan(ctx context.Context, tx *store.Tx, change *store.Change, subject string) error {
	change.Bans = true
	player, _, err := owner(ctx, tx.Reader, subject)
	if err != nil {
		return err
	}
	if stored(player) {
		change.Players = append(change.Players, player.ID)
	}
	entered, err := tx.EnteredContests(ctx, []string{subject})
	for _, contest := range entered {
		change.Contests = append(change.Contests, contest.Code)
	}
	return cmp.Or(err, settleLeagues(ctx, tx, subject))
}

// anyBanned reports whether any of some keys is banned.
func anyBanned(ctx context.Context, r store.Reader, keys []domain.Key) (bool, error) {
	bans, err := r.Bans(ctx)
	return slices.ContainsFunc(bans, func(ban store.Ban) bool { return position(keys, ban.Subject) >= 0 }), err
}

// Unban lifts the ban on a range, an address or a player. A player goes by the
// name under which they were banned, or by their present one.
func (r *Registry) Unban(ctx context.Context, target string) error {
	target = strings.TrimSpace(target)
	return r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		subjects, err := subjectsOf(ctx, tx, target)
		if err != nil {
			return err
		}
		bans, err := tx.Bans(ctx)
		if err != nil {
			return err
		}
		nameKey := names.Key(target)
		for _, ban := range bans {
			if slices.Contains(subjects, ban.Subject) || (nameKey != "" && ban.NameKey == nameKey) {
				if err := liftBan(ctx, tx, change, ban.Subject); err != nil {
					return err
				}
			}
		}
		if !change.Bans {
			return domain.Refusef("there is no ban on %s", names.Quote(target))
		}
		return nil
	})
}

// subjectsOf lists the ranges or keys that an admin may mean by a target.
func subjectsOf(ctx context.Context, tx *store.Tx, target string) ([]string, error) {
	if addresses, err := domain.ParseRange(names.Word(target)); err == nil {
		if strings.Contains(names.Key(target), "/") {
			return []string{addresses.String()}, nil
		}
		// One IPv6 host is usually banned as its /64.
		return []string{addresses.String(), domain.Origin(addresses.Addr()).String()}, nil
	}
	player, err := tx.PlayerNamed(ctx, target)
	if err != nil {
		return nil, err
	}
	keys, err := tx.Keys(ctx, player.ID)
	return fingerprints(keys), err
}

// Bans lists the bans, oldest first, with one for all of a player's keys.
func (r *Registry) Bans(ctx context.Context) ([]domain.Ban, error) {
	bans, err := r.store.Bans(ctx)
	var list []domain.Ban
	listed := map[string]bool{}
	for _, ban := range bans {
		if !listed[ban.Target] {
			listed[ban.Target] = true
			list = append(list, ban.Ban)
		}
	}
	return list, err
}
