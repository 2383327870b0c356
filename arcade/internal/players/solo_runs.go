package players

import "context"

// SoloRuns lists the IDs of the player's latest solo runs of a game, newest first.
func (a *Account) SoloRuns(ctx context.Context, game string, limit int) ([]string, error) {
	player, err := a.registry.resolve(ctx, a.member)
	if err != nil {
		return nil, err
	}
	return a.registry.store.SoloRuns(ctx, player.ID, game, limit)
}
