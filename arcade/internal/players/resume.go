package players

import (
	"context"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

const (
	// handOverTime is how long another node has to let go of a run. One that
	// does not is taken for dead, and the run goes on from its last checkpoint.
	handOverTime = 3 * time.Second
	handOverPoll = 50 * time.Millisecond
)

const (
	errEnded   = domain.Refusal("that run has ended; your history has it")
	errResumed = domain.Refusal("that run has just been resumed from another connection")
)

// Resume takes one of the player's HeldRuns, from whoever has it. The caller
// must end the hold, with Wait, Discard or a Save.
func (a *Account) Resume(ctx context.Context, id string) (*Hold, domain.HeldRun, error) {
	r := a.registry
	seen, err := r.awaitHandOver(ctx, id)
	if err != nil {
		return nil, domain.HeldRun{}, err
	}
	token := newToken()
	var row store.Held
	var refused error
	// To give up halfway could take the run and never play it.
	err = r.write(context.WithoutCancel(ctx), func(ctx context.Context, tx *store.Tx, _ *store.Change) (err error) {
		row, err = tx.HeldRun(ctx, id)
		refused = nil
		switch {
		case err != nil, row.Token == token:
			return err
		case row.Stage == store.Over || !time.Now().Before(row.Expires) || r.backlog.ends(id):
			refused = errEnded
		case row.Token != seen.Token:
			refused = errResumed
		default:
			return tx.TakeHeld(ctx, id, token, a.member.key, lostAt(tx.Calendar(), row.HeldRun))
		}
		return nil
	})
	if err == nil {
		err = refused
	}
	if err != nil {
		return nil, domain.HeldRun{}, err
	}
	row.Token = token
	return a.holdOn(row), row.HeldRun, nil
}

func (a *Account) holdOn(row store.Held) *Hold {
	hold := &Hold{account: a, id: row.ID, token: row.Token}
	if row.Claim != 0 {
		hold.claim = &Claim{Day: row.Day, token: row.Claim}
	}
	return hold
}

// awaitHandOver asks whoever is playing a run to let go of it, and returns its
// row once they have. A checkpoint may be moves behind, and going on from there
// would take those moves back.
func (r *Registry) awaitHandOver(ctx context.Context, id string) (store.Held, error) {
	giveUp := time.Now().Add(handOverTime)
	for {
		row, err := r.store.HeldRun(ctx, id)
		release, late := r.holds.find(id), time.Now().After(giveUp)
		switch {
		case err != nil || !row.Playing || late && release == nil:
			return row, err
		case late:
			return row, domain.Refusal("that run cannot be handed over just now; try again in a moment")
		case release != nil:
			release()
		default:
			if err := r.write(ctx, func(_ context.Context, _ *store.Tx, change *store.Change) error {
				change.Wanted = append(change.Wanted, id)
				return nil
			}); err != nil {
				return row, err
			}
		}
		select {
		case <-time.After(handOverPoll):
		case <-ctx.Done():
			return row, ctx.Err()
		}
	}
}

// handOver passes another node's requests on.
func (r *Registry) handOver(ids []string) {
	for _, id := range ids {
		if release := r.holds.find(id); release != nil {
			release()
		}
	}
}

// Expired lists some of the runs whose time is up, and says when the next one's
// is, if there is one. It also clears out what ended runs have left.
func (r *Registry) Expired(ctx context.Context, limit int) (runs []domain.HeldRun, next time.Time, err error) {
	now := time.Now()
	for _, stage := range []store.Stage{store.Waiting, store.Playing, store.Over} {
		rows, err := r.store.FirstToExpire(ctx, stage, limit)
		if err != nil {
			return nil, next, err
		}
		due := slices.IndexFunc(rows, func(row store.Held) bool { return row.Expires.After(now) })
		if due < 0 {
			due = len(rows)
		} else if stage == store.Waiting {
			next = rows[due].Expires
		}
		if stage == store.Over && due > 0 {
			return runs, next, r.write(ctx, func(ctx context.Context, tx *store.Tx, _ *store.Change) error { return tx.PruneHeld(ctx, now) })
		}
		for _, row := range rows[:due] {
			runs = append(runs, row.HeldRun)
		}
	}
	return runs, next, nil
}

// EndHeld calls save with a listed run and a hold on it, unless the run has changed
// since. Several nodes may try at once: all but one get ErrTakenOver from Save.
func (r *Registry) EndHeld(ctx context.Context, listed domain.HeldRun, save func(*Account, *Hold, domain.HeldRun) error) error {
	row, err := r.store.HeldRun(ctx, listed.ID)
	if err != nil || row.Key == "" || !row.Expires.Equal(listed.Expires) || r.backlog.ends(row.ID) {
		return err
	}
	account := r.Enter(ctx, row.Key)
	defer account.Leave()
	hold := account.holdOn(row)
	hold.expired = true
	return save(account, hold, row.HeldRun)
}
