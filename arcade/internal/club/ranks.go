package club

import (
	"context"
	"slices"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// rivalsSearched is how far above a player to look for who overtook them.
const rivalsSearched = 1000

// Overtake is a fall on an all-time board between two visits.
type Overtake struct {
	Board domain.Board
	// By is the latest to have gone past.
	By       string
	From, To int
}

// Overtaken lists the boards on which the player has fallen since RememberRanks.
func (a *Account) Overtaken(ctx context.Context) ([]Overtake, error) {
	player, err := a.club.resolve(ctx, a.member)
	if err != nil || player.Guest || !stored(player) {
		return nil, err
	}
	ranks, err := a.club.store.Ranks(ctx, player.ID)
	if err != nil {
		return nil, err
	}
	var falls []Overtake
	for _, then := range ranks {
		board := domain.Board{Game: then.Game, Mode: then.Mode, Period: domain.AllTime, Bots: then.Bots}
		now, _ := a.club.boards.Find(board, player.ID)
		if now.Rank <= then.Rank {
			continue
		}
		count := min(now.Rank-1, rivalsSearched)
		if above := a.club.boards.Page(board, now.Rank-1-count, count); len(above) > 0 {
			latest := slices.MaxFunc(above, func(a, b domain.Entry) int { return a.At.Compare(b.At) })
			falls = append(falls, Overtake{Board: board, By: latest.Name, From: then.Rank, To: now.Rank})
		}
	}
	return falls, nil
}

// RememberRanks stores the player's all-time ranks, if they have changed.
func (a *Account) RememberRanks(ctx context.Context) error {
	player := a.Player()
	if player.Guest || !stored(player) {
		return nil
	}
	var ranks []store.Rank
	for _, p := range a.club.boards.Placings(player.ID) {
		ranks = append(ranks, store.Rank{Game: p.Board.Game, Mode: p.Board.Mode, Bots: p.Board.Bots, Rank: p.Rank})
	}
	remembered, err := a.club.store.Ranks(ctx, player.ID)
	if err != nil || slices.Equal(ranks, remembered) {
		return err
	}
	return a.club.share(ctx, func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		return tx.SetRanks(ctx, player.ID, ranks)
	})
}
