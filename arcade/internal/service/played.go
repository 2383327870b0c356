package service

import "context"

// NewTo reports whether the visitor is known to have no run of a game. It may wait.
func (v *Visit) NewTo(ctx context.Context, name string) bool {
	played, err := v.account.HasPlayed(ctx, name)
	return err == nil && !played
}
