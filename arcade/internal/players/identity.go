package players

import (
	"context"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

const (
	getAKey = "make one with ssh-keygen, or in a browser allow cookies, then connect again"
	// guestKey begins the made-up key that a guest is known by.
	guestKey = "guest:"
	// nameTries is how many generated names are tried before any will do: a
	// blocklist can rule them all out, and guests can use theirs up.
	nameTries = 100
)

func stored(p domain.Player) bool { return !p.Created.IsZero() }

// newcomer is the player that a key is until it is stored. The ID can belong
// to nobody else: a player keeps the ID of their oldest key, and that key leaves
// only with the ID, when a link is undone.
func (r *Registry) newcomer(key string) domain.Player {
	sum := r.digest("player", key)
	name, _ := r.generatedName(key, 0)
	return domain.Player{
		ID:    domain.PlayerID(binary.BigEndian.Uint64(sum[:])>>1 | 1),
		Name:  name,
		Guest: strings.HasPrefix(key, guestKey),
	}
}

// generatedName is a key's first name that is not blocked, from a try onward.
func (r *Registry) generatedName(key string, try int) (name string, next int) {
	for ; ; try++ {
		if strings.HasPrefix(key, guestKey) {
			name = names.Guest(key + strconv.Itoa(try))
		} else {
			name = names.Generated(key, try)
		}
		if try >= 2*nameTries {
			name += "-" + strconv.Itoa(try)
		}
		if try >= nameTries || r.blocklist.Load().Check(name) == nil {
			return name, try + 1
		}
	}
}

// identify finds each key's player. A key with none gets a newcomer whose name is free.
func (r *Registry) identify(ctx context.Context, from store.Reader, keys []string) (map[string]domain.Player, error) {
	players, err := from.Owners(ctx, keys)
	if err != nil {
		return nil, err
	}
	var nameless []string
	for _, key := range keys {
		if _, found := players[key]; !found {
			players[key] = r.newcomer(key)
			nameless = append(nameless, key)
		}
	}
	tries, taken := map[string]int{}, map[string]bool{}
	for len(nameless) > 0 {
		wanted := make([]string, len(nameless))
		for i, key := range nameless {
			player := players[key]
			player.Name, tries[key] = r.generatedName(key, tries[key])
			players[key], wanted[i] = player, player.Name
		}
		inUse, err := from.NamesLike(ctx, wanted, time.Now())
		if err != nil {
			return nil, err
		}
		for _, use := range inUse {
			taken[use.Key], taken[use.Skeleton] = true, true
		}
		var unlucky []string
		for i, key := range nameless {
			nameKey, skeleton := names.Key(wanted[i]), names.Skeleton(wanted[i])
			if taken[nameKey] || taken[skeleton] {
				unlucky = append(unlucky, key)
			}
			taken[nameKey], taken[skeleton] = true, true
		}
		nameless = unlucky
	}
	return players, nil
}

// ensureStored returns the members' players by key, and stores those who are new.
func (r *Registry) ensureStored(ctx context.Context, tx *store.Tx, change *store.Change, members ...*member) (map[string]domain.Player, error) {
	keys := make([]string, len(members))
	for i, m := range members {
		keys[i] = m.key
	}
	players, err := r.identify(ctx, tx.Reader, keys)
	if err != nil {
		return nil, err
	}
	var newcomers []store.Owner
	for _, m := range members {
		player := players[m.key]
		seen, _ := m.get()
		if !stored(player) {
			player.Created = r.stamp()
			if !player.Guest {
				player.Settings, player.NameAsked = seen.Settings, seen.NameAsked
			}
			players[m.key] = player
			// A key can be banned before it is stored, and its player is then hidden from the start.
			_, banned := r.bans.Load().keys[m.key]
			change.Bans = change.Bans || banned
			newcomers = append(newcomers, store.Owner{Key: m.key, Player: player})
		}
		if !player.Created.Equal(seen.Created) {
			change.Keys = append(change.Keys, m.key)
		}
	}
	return players, tx.AddPlayers(ctx, newcomers)
}

// ensureStored is Registry.ensureStored for this account alone.
func (a *Account) ensureStored(ctx context.Context, tx *store.Tx, change *store.Change) (domain.Player, error) {
	players, err := a.registry.ensureStored(ctx, tx, change, a.member)
	return players[a.member.key], err
}

// owner finds a key's player and all their keys, oldest first. A key with no
// player is alone, and the player's ID is 0.
func owner(ctx context.Context, r store.Reader, key string) (domain.Player, []domain.Key, error) {
	alone := []domain.Key{{Fingerprint: key}}
	owners, err := r.Owners(ctx, []string{key})
	player, found := owners[key]
	if !found {
		return player, alone, err
	}
	keys, err := r.Keys(ctx, player.ID)
	if err == nil && position(keys, key) < 0 {
		// It was unlinked or forgotten between the two queries.
		return domain.Player{}, alone, nil
	}
	return player, keys, err
}

func position(keys []domain.Key, fingerprint string) int {
	return slices.IndexFunc(keys, func(k domain.Key) bool { return k.Fingerprint == fingerprint })
}
