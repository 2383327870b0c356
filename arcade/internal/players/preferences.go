package players

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// MarkNameAsked notes that the player has been offered a change of name.
func (a *Account) MarkNameAsked(ctx context.Context) error {
	return a.prefer(ctx, func(m *member) { m.asked = true })
}

// SetSettings takes effect at once, even if it then fails to store them. It
// stores a player who is new; a guest's settings are never stored.
func (a *Account) SetSettings(ctx context.Context, settings domain.Settings) error {
	return a.prefer(ctx, func(m *member) { m.settings = &settings })
}

// prefer makes a choice in memory, and then stores all that are unstored.
func (a *Account) prefer(ctx context.Context, choose func(*member)) error {
	m := a.member
	m.mu.Lock()
	choose(m)
	settings, asked := m.settings, m.asked
	same := m.known && m.storing == 0 &&
		(settings == nil || *settings == m.player.Settings) && (!asked || m.player.NameAsked)
	m.storing++
	m.mu.Unlock()

	var err error
	if !same && !a.guest() {
		err = a.registry.write(ctx, a.storePreferences)
	}

	m.mu.Lock()
	defer m.mu.Unlock()
	m.storing--
	if err == nil && !a.guest() {
		if m.settings == settings {
			m.settings = nil
		}
		m.asked = m.asked && !asked
	}
	return err
}

func (a *Account) storePreferences(ctx context.Context, tx *store.Tx, change *store.Change) error {
	player, err := a.ensureStored(ctx, tx, change)
	if err != nil {
		return err
	}
	m := a.member
	m.mu.Lock()
	player.NameAsked = player.NameAsked || m.asked
	if m.settings != nil {
		player.Settings = *m.settings
	}
	m.mu.Unlock()
	keys, err := tx.Keys(ctx, player.ID)
	if err != nil {
		return err
	}
	change.Add(store.Change{Keys: fingerprints(keys)})
	return tx.SetPreferences(ctx, player)
}
