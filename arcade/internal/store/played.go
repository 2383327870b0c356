package store

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
)

// HasPlayed reports whether a player has a run of a game, whatever it scored.
func (r Reader) HasPlayed(ctx context.Context, player domain.PlayerID, game string) (bool, error) {
	// The || rules out the index by mode, which would walk everybody's runs.
	found, err := first(ctx, r, itself[int], `SELECT 1 FROM runs WHERE player = $1 AND game || '' = $2 LIMIT 1`, player, game)
	return found == 1, err
}
