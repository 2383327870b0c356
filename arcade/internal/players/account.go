package players

import (
	"context"
	"crypto/rand"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

const (
	enterTimeout = time.Second
	resolvePause = 2 * time.Second
)

// Account is one connection's hold on its player. It is safe for concurrent use.
type Account struct {
	// Origin is the address whose limits apply, if there is one. It is set before the account is used.
	Origin netip.Prefix

	registry    *Registry
	member      *member
	fingerprint string
	left        atomic.Bool
	scored      atomic.Bool
	// lastCode is the link code that was stored last. Only edits may use it.
	lastCode *linkCode

	mu sync.Mutex
	// guestRuns has a guest's first saved run of each daily.
	guestRuns map[daily]domain.Run
}

// Enter opens an account for a key, or with "" for a guest. It stores nothing.
// If the store does not answer within a second, the player has their generated
// name until it does.
func (r *Registry) Enter(ctx context.Context, fingerprint string) *Account {
	key := fingerprint
	if key == "" {
		key = guestKey + rand.Text()
	}
	return r.enter(ctx, key, fingerprint, r.newcomer(key))
}

func (r *Registry) enter(ctx context.Context, key, fingerprint string, guess domain.Player) *Account {
	m, isNew := r.roster.join(key, guess)
	if !r.resolveBriefly(ctx, m) && isNew {
		r.resolveLater(m)
	}
	return &Account{registry: r, member: m, fingerprint: fingerprint}
}

// resolve returns a member's player, asking the store if it has not yet answered.
func (r *Registry) resolve(ctx context.Context, m *member) (domain.Player, error) {
	if _, known := m.get(); !known {
		players, err := r.identify(ctx, r.store.Reader, []string{m.key})
		if err != nil {
			return domain.Player{}, err
		}
		m.learn(players[m.key])
	}
	player, _ := m.get()
	return player, nil
}

func (r *Registry) resolveBriefly(ctx context.Context, m *member) bool {
	ctx, cancel := context.WithTimeout(ctx, enterTimeout)
	defer cancel()
	_, err := r.resolve(ctx, m)
	return err == nil
}

func (r *Registry) resolveLater(m *member) {
	time.AfterFunc(resolvePause, func() {
		if r.life.Err() == nil && r.roster.find(m.key) == m && !r.resolveBriefly(r.life, m) {
			r.resolveLater(m)
		}
	})
}

// Leave ends the updates to an account. It may be called more than once, and
// a last run can still be saved after it.
func (a *Account) Leave() {
	if a.left.CompareAndSwap(false, true) {
		a.registry.roster.leave(a.member)
	}
}

// Player is who this is now.
func (a *Account) Player() domain.Player {
	player, _ := a.member.get()
	return player
}

// Fingerprint is the key in use, or "" for a guest.
func (a *Account) Fingerprint() string { return a.fingerprint }

// Calendar is the arcade's.
func (a *Account) Calendar() domain.Calendar { return a.registry.Calendar() }

func (a *Account) guest() bool { return a.fingerprint == "" }

// HasScored reports whether a run that scored was saved through this account.
func (a *Account) HasScored() bool { return a.scored.Load() }

// AllowRun counts the start of a run against the limits of the player and their
// address. A run that has begun is always saved.
func (a *Account) AllowRun() error {
	switch r := a.registry; {
	case !r.runs.take(a.Player().ID):
		return domain.Refusef("that is more than %d games in a minute; wait a moment", runsAMinute)
	case !a.Origin.IsValid():
	case !r.addressRuns.take(a.Origin):
		return domain.Refusef("that is more than %d games in a minute from your address; wait a moment", addressRunsAMinute)
	case !r.addressBytes.take(a.Origin):
		return domain.Refusef("your address has stored %d MiB of games within an hour, which is the most; try again later", addressBytesAnHour>>20)
	}
	return nil
}

// countStored counts a recording, and its run's row, against the address's limit.
func (a *Account) countStored(recording []byte) {
	const rowBytes = 300
	if a.Origin.IsValid() {
		a.registry.addressBytes.count(a.Origin, rowBytes+len(recording))
	}
}

// HasKeyAmong reports whether any of the player's keys passes a test.
func (a *Account) HasKeyAmong(ctx context.Context, wanted func(fingerprint string) bool) (bool, error) {
	keys, err := a.Keys(ctx)
	return slices.ContainsFunc(fingerprints(keys), wanted), err
}
