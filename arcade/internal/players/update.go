package players

import (
	"context"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/leaderboard"
	"example.com/arcade/arcade/internal/store"
)

// update is the present state of all that a store.Change names.
type update struct {
	change store.Change
	// whole stands in for placings when everything has changed, unless the first load is still to come.
	whole    *leaderboard.Content
	placings []domain.Placing
	players  map[string]domain.Player
	bans     *banList
	bulletin domain.Bulletin
}

func (r *Registry) readUpdate(ctx context.Context, from store.Reader, change store.Change) (u update, err error) {
	slices.Sort(change.Players)
	change.Players = slices.Compact(change.Players)
	if change.All {
		if err := from.LoadCalendar(ctx); err != nil {
			return u, err
		}
		change.Keys, change.Bans, change.Bulletin = r.roster.keys(), true, true
		if !r.boards.Loading() {
			u.whole, err = readBoards(ctx, from)
		}
	} else {
		u.placings, err = from.Placings(ctx, change.Players, time.Now())
	}
	if err == nil {
		u.players, err = r.identify(ctx, from, change.Keys)
	}
	// The banned are hidden by name, and a player who has changed may have a new one.
	change.Bans = change.Bans || slices.ContainsFunc(change.Players, r.bans.Load().hides)
	if err == nil && change.Bans {
		u.bans, err = readBans(ctx, from)
	}
	if err == nil && change.Bulletin {
		u.bulletin, err = from.Bulletin(ctx)
	}
	u.change = change
	return u, err
}

// apply does no I/O.
func (r *Registry) apply(u update) {
	r.contests.hear(u.change)
	r.tables.hear(u.change)
	for key, player := range u.players {
		if m := r.roster.find(key); m != nil {
			m.set(player)
		}
	}
	switch {
	case u.whole != nil:
		r.boards.Load(u.whole)
	case u.change.All:
		r.boards.MissAll()
	default:
		replacePlacings(r.boards.Replace, u.change.Players, u.placings)
	}
	if len(u.change.Keys) > 0 {
		r.KeysChanged.Notify()
	}
	if u.change.Bulletin {
		r.Bulletin.Set(u.bulletin)
	}
	if len(u.change.Leagues) > 0 {
		r.boards.Changed.Notify() // which is what a league's screen listens to
	}
	if u.change.Bans {
		r.bans.Store(u.bans)
		r.BansChanged.Notify()
	}
}

func replacePlacings(replace func(domain.PlayerID, string, []domain.Placing), players []domain.PlayerID, placings []domain.Placing) {
	byPlayer := make(map[domain.PlayerID][]domain.Placing, len(players))
	for _, placing := range placings {
		byPlayer[placing.Player] = append(byPlayer[placing.Player], placing)
	}
	for _, player := range players {
		theirs, name := byPlayer[player], ""
		if len(theirs) > 0 {
			name = theirs[0].Name
		}
		replace(player, name, theirs)
	}
}

func (r *Registry) catchUp(ctx context.Context, change store.Change) error {
	u, err := r.readUpdate(ctx, r.store.Reader, change)
	if err == nil {
		r.apply(u)
	}
	return err
}

// follow takes in what was announced. That includes this node's own commits,
// which puts memory right after one that took effect but was not confirmed.
func (r *Registry) follow(news store.Change) {
	r.handOver(news.Wanted)
	r.contests.hear(news)
	news.Wanted, news.Contests = nil, nil
	if !news.All && !news.Bans && !news.Bulletin && len(news.Players)+len(news.Keys)+len(news.Leagues) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(r.life, aloneTimeout)
	defer cancel()
	err := r.catchUp(ctx, news)
	if err == nil || r.life.Err() != nil {
		return
	}
	pause := retryPause
	if !store.Transient(err) {
		pause = time.Second
		r.options.Log.Warn("cannot catch up with the other nodes", "err", err)
	}
	time.AfterFunc(pause, func() { r.inbox.hear(news) })
}

// touch notes that everything about a stored player must be read again, and
// returns their keys. It comes before any change that takes keys away.
func touch(ctx context.Context, tx *store.Tx, change *store.Change, player domain.PlayerID) ([]domain.Key, error) {
	keys, err := tx.Keys(ctx, player)
	change.Add(store.Change{Players: []domain.PlayerID{player}, Keys: fingerprints(keys)})
	return keys, err
}

func fingerprints(keys []domain.Key) []string {
	list := make([]string, len(keys))
	for i, key := range keys {
		list[i] = key.Fingerprint
	}
	return list
}
