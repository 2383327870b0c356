package players

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// guestsPerTransaction keeps a flood of guests from holding up everybody's saves.
const guestsPerTransaction = 100

// Purge deletes a player's runs, held ones too, and their ratings. It returns
// the player and how many runs they had. Today's attempts stay used.
func (r *Registry) Purge(ctx context.Context, name string) (player domain.Player, runs int, err error) {
	if player, err = r.FindPlayer(ctx, name); err != nil {
		return player, 0, err
	}
	if runs, err = r.store.CountRunsOf(ctx, player.ID, time.Time{}); err != nil {
		return player, 0, err
	}
	for more := true; more; {
		err := r.submit(ctx, job{alone: true, edit: func(ctx context.Context, tx *store.Tx, change *store.Change) (err error) {
			more, err = purgeSome(ctx, tx, change, player.ID)
			return err
		}})
		if err != nil {
			return player, 0, err
		}
	}
	return player, runs, nil
}

func purgeSome(ctx context.Context, tx *store.Tx, change *store.Change, player domain.PlayerID) (more bool, err error) {
	keys, err := touch(ctx, tx, change, player)
	if err != nil || len(keys) == 0 {
		return false, err
	}
	if err := settleLeagues(ctx, tx, keys[0].Fingerprint); err != nil {
		return false, err
	}
	if found, err := tx.ThinRuns(ctx, player, runsADelete); err != nil || found {
		return found, err
	}
	return false, cmp.Or(forgetHeld(ctx, tx, keys), tx.Purge(ctx, player, time.Now()))
}

// PurgeGuests deletes the runs that guests have made since a moment, and the guests who are left with none.
func (r *Registry) PurgeGuests(ctx context.Context, since time.Time) (guests, runs int, err error) {
	keys, err := r.store.GuestsActiveSince(ctx, since)
	if err != nil {
		return 0, 0, err
	}
	for some := range slices.Chunk(keys, guestsPerTransaction) {
		var removed int
		err := r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) (err error) {
			removed, err = removeGuestRuns(ctx, tx, change, some, since)
			return err
		})
		if err != nil {
			return guests, runs, err
		}
		guests, runs = guests+len(some), runs+removed
	}
	return guests, runs, nil
}

// removeGuestRuns passes over a guest who has been claimed meanwhile, since a claim deletes their key.
func removeGuestRuns(ctx context.Context, tx *store.Tx, change *store.Change, keys []string, since time.Time) (removed int, err error) {
	guests, err := tx.Owners(ctx, keys)
	if err != nil {
		return 0, err
	}
	for key, guest := range guests {
		change.Add(store.Change{Players: []domain.PlayerID{guest.ID}, Keys: []string{key}})
		all, allErr := tx.CountRunsOf(ctx, guest.ID, time.Time{})
		recent, recentErr := tx.CountRunsOf(ctx, guest.ID, since)
		switch removed += recent; {
		case allErr != nil || recentErr != nil:
			err = cmp.Or(allErr, recentErr)
		case recent < all:
			err = tx.RemoveRunsSince(ctx, guest.ID, since)
		default:
			err = tx.DeletePlayer(ctx, guest)
		}
		if err != nil {
			return 0, err
		}
	}
	return removed, nil
}

// deleteIdleGuests deletes some of the guests whose time is up, and counts them.
func (r *Registry) deleteIdleGuests(ctx context.Context) (count int, err error) {
	// Looking first spares the writer an empty transaction.
	if keys, err := r.store.IdleGuests(ctx, time.Now(), r.options.KeepGuests, 1); len(keys) == 0 {
		return 0, err
	}
	err = r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		keys, err := tx.IdleGuests(ctx, time.Now(), r.options.KeepGuests, guestsPerTransaction)
		if count = len(keys); err != nil {
			return err
		}
		_, err = removeGuestRuns(ctx, tx, change, keys, time.Time{})
		return err
	})
	if err != nil {
		return 0, err
	}
	return count, nil
}

// keepClearingGuests deletes each guest within a tenth of KeepGuests, or an hour, of their time being up.
func (r *Registry) keepClearingGuests() {
	deleted, err := r.deleteIdleGuests(r.life)
	if r.life.Err() != nil {
		return
	}
	pause := max(time.Second, min(r.options.KeepGuests/10, time.Hour))
	if err != nil {
		r.options.Log.Warn("cannot clear out old guests", "err", err)
	} else if deleted == guestsPerTransaction {
		pause = retryPause
	}
	time.AfterFunc(pause, r.keepClearingGuests)
}

// GuestClaimTime is how long a guest has to claim their runs.
func (r *Registry) GuestClaimTime() time.Duration {
	return min(guestCodeLife, cmp.Or(r.options.KeepGuests, guestCodeLife))
}
