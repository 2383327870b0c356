package players

import (
	"maps"
	"slices"
	"sync"

	"example.com/arcade/arcade/internal/domain"
)

// roster holds a member for each key that is connected to this node.
type roster struct {
	mu      sync.Mutex
	members map[string]*member
}

// member is what the open accounts of one key have in common.
type member struct {
	key string
	// accounts is guarded by the roster.
	accounts int

	mu     sync.Mutex
	player domain.Player
	// known is false while player is a guess, because the store did not answer.
	known bool
	// These two are in force here, and not yet stored.
	settings *domain.Settings
	asked    bool
	// storing counts the calls that are trying to store them.
	storing int
}

// join reports whether the member is new; if so, it starts as guess.
func (r *roster) join(key string, guess domain.Player) (*member, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	m, present := r.members[key]
	if !present {
		m = &member{key: key, player: guess, known: guess.Guest}
		r.members[key] = m
	}
	m.accounts++
	return m, !present
}

func (r *roster) leave(m *member) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if m.accounts--; m.accounts == 0 {
		delete(r.members, m.key)
	}
}

func (r *roster) find(key string) *member {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.members[key]
}

func (r *roster) keys() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Keys(r.members))
}

func (m *member) get() (player domain.Player, known bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	player = m.player
	player.NameAsked = player.NameAsked || m.asked
	if m.settings != nil {
		player.Settings = *m.settings
	}
	return player, m.known
}

// set is for the writer, whose word is always the latest.
func (m *member) set(player domain.Player) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.known && m.storing == 0 && player.Settings != m.player.Settings {
		m.settings = nil
	}
	m.player, m.known = player, true
}

// learn is for everyone else, whose reading the writer may have overtaken.
func (m *member) learn(player domain.Player) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.known {
		m.player, m.known = player, true
	}
}
