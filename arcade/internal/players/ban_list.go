package players

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// banList is the bans in force. It never changes once it is made.
type banList struct {
	keys   map[string]domain.BanTerms
	ranges map[netip.Prefix]domain.BanTerms
	// hidden has the names of the players who have a banned key, and hiddenIDs their IDs.
	hidden    map[string]bool
	hiddenIDs map[domain.PlayerID]bool
	// next is when the first ban lapses; zero if none does.
	next time.Time
}

func readBans(ctx context.Context, from store.Reader) (*banList, error) {
	bans, err := from.Bans(ctx)
	if err != nil {
		return nil, err
	}
	list := &banList{
		keys: map[string]domain.BanTerms{}, ranges: map[netip.Prefix]domain.BanTerms{},
		hidden: map[string]bool{}, hiddenIDs: map[domain.PlayerID]bool{},
	}
	for _, ban := range bans {
		if addresses, err := netip.ParsePrefix(ban.Subject); err == nil {
			list.ranges[addresses] = ban.BanTerms
		} else {
			list.keys[ban.Subject] = ban.BanTerms
		}
		if list.next.IsZero() || !ban.Until.IsZero() && ban.Until.Before(list.next) {
			list.next = ban.Until
		}
	}
	players, err := from.BannedPlayers(ctx)
	for _, player := range players {
		list.hidden[player.Name], list.hiddenIDs[player.ID] = true, true
	}
	return list, err
}

func (l *banList) hides(player domain.PlayerID) bool { return l.hiddenIDs[player] }

// Ban finds the ban on the key in use.
func (a *Account) Ban() (terms domain.BanTerms, banned bool) {
	terms, banned = a.registry.bans.Load().keys[a.fingerprint]
	return terms, banned
}

// AddressBan finds a ban that covers an address.
func (r *Registry) AddressBan(address netip.Addr) (terms domain.BanTerms, banned bool) {
	for addresses, terms := range r.bans.Load().ranges {
		if addresses.Contains(address.Unmap().WithZone("")) {
			return terms, true
		}
	}
	return terms, false
}

// Hidden reports whether a stored player, by their exact name, is banned, and so on no board or page.
func (r *Registry) Hidden(name string) bool { return r.bans.Load().hidden[name] }

// liftLapsedBans lifts each ban when its time is up. Every node tries, and any will do.
func (r *Registry) liftLapsedBans() {
	var lifting sync.Mutex
	timer := time.AfterFunc(time.Hour, r.BansChanged.Notify)
	check := func() {
		lifting.Lock()
		defer lifting.Unlock()
		switch next := r.bans.Load().next; {
		case next.IsZero() || r.life.Err() != nil:
			timer.Stop()
		case time.Now().Before(next):
			timer.Reset(time.Until(next))
		case r.write(r.life, liftLapsed) != nil:
			timer.Reset(backlogPause)
		}
	}
	r.BansChanged.Listen(func() { go check() })
	context.AfterFunc(r.life, check)
	go check()
}

func liftLapsed(ctx context.Context, tx *store.Tx, change *store.Change) error {
	change.Bans = true
	bans, err := tx.Bans(ctx)
	for i := 0; i < len(bans) && err == nil; i++ {
		if until := bans[i].Until; !until.IsZero() && !time.Now().Before(until) {
			err = liftBan(ctx, tx, change, bans[i].Subject)
		}
	}
	return err
}
