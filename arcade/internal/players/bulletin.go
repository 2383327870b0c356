package players

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// Post changes the Bulletin, on every node.
func (r *Registry) Post(ctx context.Context, edit func(*domain.Bulletin)) error {
	return r.write(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		bulletin, err := tx.Bulletin(ctx)
		if err != nil {
			return err
		}
		edit(&bulletin)
		change.Bulletin = true
		return tx.SetBulletin(ctx, bulletin)
	})
}
