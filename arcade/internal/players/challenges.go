package players

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// Challenges lists others' attempts at the player's runs: the new ones, and then the rest, each newest first.
func (a *Account) Challenges(ctx context.Context, onlyNew bool, limit int) ([]domain.Challenge, error) {
	player, err := a.registry.resolve(ctx, a.member)
	if err != nil || !stored(player) {
		return nil, err
	}
	return a.registry.store.Challenges(ctx, player, onlyNew, limit)
}

// MarkTold keeps some challenges from being new again.
func (r *Registry) MarkTold(ctx context.Context, challenges []domain.Challenge) error {
	var attempts []string
	for _, challenge := range challenges {
		if challenge.New {
			attempts = append(attempts, challenge.Attempt.ID)
		}
	}
	if attempts == nil {
		return nil
	}
	return r.write(ctx, func(ctx context.Context, tx *store.Tx, _ *store.Change) error { return tx.MarkTold(ctx, attempts) })
}

// Challengers ranks the best attempts at a run: the top ones, and the player's own.
func (a *Account) Challengers(ctx context.Context, run string, top int) ([]domain.Challenger, error) {
	return a.registry.store.Challengers(ctx, run, top, a.Player().ID)
}

// Tries counts a challenger's attempts at an owner's runs.
func (r *Registry) Tries(ctx context.Context, challenger, owner domain.PlayerID) (domain.Tries, error) {
	return r.store.Tries(ctx, challenger, owner)
}

// DuelsAgainst lists the IDs of the player's latest duels against someone, newest first.
func (a *Account) DuelsAgainst(ctx context.Context, opponent string, limit int) ([]string, error) {
	return a.registry.store.DuelsAgainst(ctx, a.Player().ID, opponent, limit)
}

// Improves reports whether an attempt is its player's first at a run, or their best so far.
func (r *Registry) Improves(ctx context.Context, attempt domain.Run) (bool, error) {
	return r.store.Improves(ctx, attempt)
}

// Knows reports whether the player shares a league with another, or has had a duel with them.
func (a *Account) Knows(ctx context.Context, other domain.Player) (bool, error) {
	if shares, err := a.registry.store.SharesLeague(ctx, a.member.key, other.ID); err != nil || shares {
		return shares, err
	}
	duels, err := a.DuelsAgainst(ctx, other.Name, 1)
	return len(duels) > 0, err
}
