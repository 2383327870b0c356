package players

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

// FindPlayer finds a stored player by name, in any case or width.
func (r *Registry) FindPlayer(ctx context.Context, name string) (domain.Player, error) {
	return findPlayer(ctx, r.store.Reader, name)
}

// NoPlayer refuses a name that nobody has.
func NoPlayer(name string) error {
	return domain.Refusef("there is no player named %s", names.Quote(name))
}

func findPlayer(ctx context.Context, r store.Reader, name string) (domain.Player, error) {
	player, err := r.PlayerNamed(ctx, strings.TrimSpace(name))
	if err == nil && !stored(player) {
		err = NoPlayer(name)
	}
	return player, err
}

// RenamePlayer is Account.Rename for an admin. The player cannot take the old name back.
func (r *Registry) RenamePlayer(ctx context.Context, from, to string) error {
	name, err := r.acceptableName(to)
	if err != nil {
		return err
	}
	return r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		player, err := findPlayer(ctx, tx.Reader, from)
		if err != nil {
			return err
		}
		if player.Guest {
			return domain.Refusef("%s is a guest, and a guest's name cannot change", player.Name)
		}
		return renameByForce(ctx, tx, change, player, name)
	})
}

// RemoveRun deletes a run; its player's next best takes its place.
func (r *Registry) RemoveRun(ctx context.Context, id string) error {
	return r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		run, err := findRun(ctx, tx.Reader, id)
		if err != nil {
			return err
		}
		keys, err := touch(ctx, tx, change, run.Player)
		if err != nil {
			return err
		}
		if err := settleLeagues(ctx, tx, keys[0].Fingerprint); err != nil {
			return err
		}
		return tx.RemoveRun(ctx, run)
	})
}

// Dossier has up to a number of runs, with their recordings.
func (r *Registry) Dossier(ctx context.Context, name string, runs int) (d domain.Dossier, err error) {
	if d.Player, err = r.FindPlayer(ctx, name); err != nil {
		return d, err
	}
	var errs [5]error
	var ratings store.Ratings
	var bans []store.Ban
	if !d.Guest {
		d.Keys, errs[0] = r.store.Keys(ctx, d.ID)
	}
	d.Runs, errs[1] = r.store.History(ctx, d.ID, 0, runs)
	d.RunCount, errs[2] = r.store.CountRunsOf(ctx, d.ID, time.Time{})
	ratings, errs[3] = r.store.Ratings(ctx, d.ID)
	bans, errs[4] = r.store.Bans(ctx)
	d.Ratings = map[string]int{}
	for game, rating := range ratings {
		d.Ratings[game] = rating.Points
	}
	if i := slices.IndexFunc(bans, func(ban store.Ban) bool { return position(d.Keys, ban.Subject) >= 0 }); i >= 0 {
		d.Bans = []domain.Ban{bans[i].Ban}
	}
	return d, cmp.Or(errs[:]...)
}
