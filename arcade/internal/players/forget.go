package players

import (
	"context"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// runsADelete keeps a long history from holding up everybody's saves.
const runsADelete = 500

// Forget deletes the player and all their records. Their keys stay banned if
// they were, and get no second try at today's dailies. The links of the last
// week are undone first, and remaining names the players who were on their other sides.
func (a *Account) Forget(ctx context.Context) (remaining []string, err error) {
	// A run that was saved afterwards would bring the player back.
	if err := a.registry.awaitRuns(ctx, a.Player().ID); err != nil {
		return nil, err
	}
	for done := false; !done; {
		var step forgetting
		err := a.registry.submit(ctx, job{alone: true, edit: func(ctx context.Context, tx *store.Tx, change *store.Change) (err error) {
			step, err = a.forgetSome(ctx, tx, change)
			return err
		}})
		if err != nil {
			return nil, err
		}
		if done = step.done; step.parted != "" {
			remaining = append(remaining, step.parted)
		}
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
	return remaining, nil
}

// forgetting is what one transaction of Forget did.
type forgetting struct {
	parted string
	done   bool
}

// forgetSome undoes a link, or else deletes some of the runs that are not
// bests, or else all the rest. It looks for a link every time, since one can be made between two steps.
func (a *Account) forgetSome(ctx context.Context, tx *store.Tx, change *store.Change) (forgetting, error) {
	player, keys, err := owner(ctx, tx.Reader, a.member.key)
	if err != nil {
		return forgetting{}, err
	}
	if !stored(player) {
		return forgetting{done: true}, forgetKeys(ctx, tx, change, keys)
	}
	if parted, err := a.registry.undoFirst(ctx, tx, change, a.member.key, player); err != nil || parted != "" {
		return forgetting{parted: parted}, err
	}
	if err := closeLeagueWeeks(ctx, tx, a.member.key); err != nil {
		return forgetting{}, err
	}
	if found, err := tx.ThinRuns(ctx, player.ID, runsADelete); err != nil || found {
		return forgetting{}, err
	}
	if err := forgetKeys(ctx, tx, change, keys); err != nil {
		return forgetting{}, err
	}
	if err := tx.RetireName(ctx, player.Name, time.Now()); err != nil {
		return forgetting{}, err
	}
	leagues, err := tx.OwnLeagues(ctx, a.member.key)
	if err != nil {
		return forgetting{}, err
	}
	for _, league := range leagues {
		change.Leagues = append(change.Leagues, league.ID)
	}
	change.Add(store.Change{Players: []domain.PlayerID{player.ID}, Keys: fingerprints(keys)})
	return forgetting{done: true}, tx.DeletePlayer(ctx, player)
}

// forgetKeys deletes what keys can have even without a stored player.
func forgetKeys(ctx context.Context, tx *store.Tx, change *store.Change, keys []domain.Key) error {
	if err := forgetHeld(ctx, tx, keys); err != nil {
		return err
	}
	return forgetContests(ctx, tx, change, keys)
}
