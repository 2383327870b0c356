package players

import (
	"context"
	"slices"

	"example.com/arcade/arcade/internal/domain"
)

// HasPlayed reports whether the player has a stored run of a game. Only
// someone who is on none of its boards costs a query.
func (a *Account) HasPlayed(ctx context.Context, game string) (bool, error) {
	player, err := a.registry.resolve(ctx, a.member)
	if err != nil {
		return false, err
	}
	if slices.ContainsFunc(a.registry.boards.Placings(player.ID), func(p domain.Placing) bool { return p.Board.Game == game }) {
		return true, nil
	}
	return a.registry.store.HasPlayed(ctx, player.ID, game)
}
