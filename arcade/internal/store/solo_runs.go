package store

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine"
)

// SoloRuns lists the IDs of a player's latest runs of a game, newest first, but for duels, arena lives and contests.
func (r Reader) SoloRuns(ctx context.Context, player domain.PlayerID, game string, limit int) ([]string, error) {
	// The || rules out the index by mode, which would walk everybody's runs.
	return all(ctx, r, itself[string],
		`SELECT id FROM runs r WHERE player = $1 AND game || '' = $2 AND mode NOT IN ($3, $4) AND contest = ''`+newestFirst+`LIMIT $5`,
		player, game, engine.Duel, engine.Arena, max(limit, 0))
}
