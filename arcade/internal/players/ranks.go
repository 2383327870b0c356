package players

import (
	"context"
	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// rivalsSearched is how far above a player to look for who overtook them.
const rivalsSearched = 1000

// Overtaken lists the boards on which the player has fallen since RememberRanks.
func (a *Account) Overtaken(ctx context.Context) ([]domain.Overtake, error) {
	player, err := a.registry.resolve(ctx, a.member)
	if err != nil || player.Guest || !stored(player) {
		return nil, err
	}
	ranks, err := a.registry.store.Ranks(ctx, player.ID)
	if err != nil {
		return nil, err
	}
	var falls []domain.Overtake
	for _, then := range ranks {
		board := domain.Board{Game: then.Game, Mode: then.Mode, Period: domain.AllTime, Bots: then.Bots}
		now, _ := a.registry.boards.Find(board, player.ID)
		if now.Rank <= then.Rank {
			continue
		}
		count := min(now.Rank-1, rivalsSearched)
		if above := a.registry.boards.Page(board, now.Rank-1-count, count); len(above) > 0 {
			latest := slices.MaxFunc(above, func(a, b domain.Entry) int { return a.At.Compare(b.At) })
			falls = append(falls, domain.Overtake{Board: board, By: latest.Name, From: then.Rank, To: now.Rank})
		}
	}
	return falls, nil
}

// RememberRanks stores the player's all-time ranks, once they have been told of any fall.
func (a *Account) RememberRanks(ctx context.Context) error { return a.remember(ctx, false) }

// RememberGains stores the ranks that are new or better, and leaves each fall to be told.
func (a *Account) RememberGains(ctx context.Context) error { return a.remember(ctx, true) }

func (a *Account) remember(ctx context.Context, onlyGains bool) error {
	player := a.Player()
	if player.Guest || !stored(player) || a.registry.boards.Loading() {
		return nil
	}
	remembered, err := a.registry.store.Ranks(ctx, player.ID)
	if err != nil {
		return err
	}
	var ranks []store.Rank
	for _, p := range a.registry.boards.Placings(player.ID) {
		now := store.Rank{Game: p.Board.Game, Mode: p.Board.Mode, Bots: p.Board.Bots, Rank: p.Rank}
		for _, then := range remembered {
			if onlyGains && then.Game == now.Game && then.Mode == now.Mode && then.Bots == now.Bots {
				now.Rank = min(now.Rank, then.Rank)
			}
		}
		ranks = append(ranks, now)
	}
	if slices.Equal(ranks, remembered) {
		return nil
	}
	return a.registry.write(ctx, func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		return tx.SetRanks(ctx, player.ID, ranks)
	})
}
