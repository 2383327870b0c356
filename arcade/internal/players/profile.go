package players

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

const (
	getAKey = "make one with ssh-keygen, then connect again"
	// runsADelete keeps a long history from holding up everybody's saves.
	runsADelete = 500
)

// Rename gives the player a name of their choice.
func (a *Account) Rename(ctx context.Context, raw string) error {
	if a.guest() {
		return domain.Refusal("a guest cannot choose a name, because a name needs an SSH key: " + getAKey)
	}
	name, err := a.registry.acceptableName(raw)
	if err != nil {
		return err
	}
	id := a.Player().ID
	if !a.registry.renames.take(id) {
		return domain.Refusef("you can change your name %d times an hour; try again later", renamesAnHour)
	}
	err = a.registry.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		player, err := a.ensureStored(ctx, tx, change)
		if err != nil {
			return err
		}
		return rename(ctx, tx, change, player, name)
	})
	if err != nil {
		a.registry.renames.refund(id)
	}
	return err
}

func (r *Registry) acceptableName(raw string) (string, error) {
	name, err := names.Clean(raw)
	if err != nil {
		return "", err
	}
	return name, r.options.Blocklist.Check(name)
}

func rename(ctx context.Context, tx *store.Tx, change *store.Change, player domain.Player, name string) error {
	holder, err := tx.PlayerNamed(ctx, name)
	if err != nil {
		return err
	}
	if stored(holder) && holder.ID != player.ID {
		return domain.Refusef("the name %s is taken", name)
	}
	if _, err := touch(ctx, tx, change, player.ID); err != nil {
		return err
	}
	return tx.Rename(ctx, player, name)
}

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

// Forget deletes the player and all their records. Their keys stay banned if
// they were, and get no second try at today's dailies.
func (a *Account) Forget(ctx context.Context) error {
	if err := a.deleteLesserRuns(ctx); err != nil {
		return err
	}
	err := a.registry.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		player, keys, err := owner(ctx, tx.Reader, a.member.key)
		if err == nil {
			err = forgetHeld(ctx, tx, keys)
		}
		if err != nil || !stored(player) {
			return err
		}
		change.Add(store.Change{Players: []domain.PlayerID{player.ID}, Keys: fingerprints(keys)})
		return tx.DeletePlayer(ctx, player)
	})
	if err != nil {
		return err
	}
	a.scored.Store(false)

	a.member.mu.Lock()
	a.member.settings, a.member.asked = nil, false
	a.member.mu.Unlock()

	a.mu.Lock()
	defer a.mu.Unlock()
	for played := range a.guestRuns {
		a.guestRuns[played] = domain.Run{}
	}
	return nil
}

// deleteLesserRuns deletes all but the player's best runs, in many short transactions.
func (a *Account) deleteLesserRuns(ctx context.Context) error {
	for {
		var found bool
		err := a.registry.submit(ctx, job{alone: true, edit: func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
			player, _, err := owner(ctx, tx.Reader, a.member.key)
			if err == nil {
				found, err = tx.ThinRuns(ctx, player.ID, runsADelete)
			}
			return err
		}})
		if err != nil || !found {
			return err
		}
	}
}
