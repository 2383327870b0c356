package players

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// A run that can be held has a row in the store from its start. While it waits
// for its player it is nothing but that row, so it takes no memory, any node
// can resume it, and it outlasts a restart.

const (
	// HoldTime is how long a run waits for its player; a daily may wait longer.
	HoldTime = 10 * time.Minute
	// maxWaiting is how many runs may wait at once. Past it, a run ends at once.
	maxWaiting = 10_000
)

// ErrTakenOver answers a write for a run that has been resumed or ended elsewhere.
var ErrTakenOver = errors.New("the run has been taken over")

// Hold is the right to store one run, and to save it at its end. Only one
// hold on a run is good at a time: resuming the run makes a new one.
type Hold struct {
	account *Account
	id      string
	token   int64
	claim   *Claim
	// expired marks a hold that was taken only to end a run. If saving fails, the run stays for another try.
	expired bool
}

// holds are the runs in play on this node.
type holds struct {
	mu   sync.Mutex
	byID map[string]heldHere
}

// heldHere is such a run's hold, and how to ask it to let go.
type heldHere struct {
	hold    *Hold
	release func()
}

// find is nil for a run that is not here.
func (h *holds) find(id string) (release func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.byID[id].release
}

// remove spares a newer hold on the same run.
func (h *holds) remove(hold *Hold) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.byID[hold.id].hold == hold {
		delete(h.byID, hold.id)
	}
}

// NewHold is for a run that is starting; claim is nil unless
// it is a daily's attempt. It stores nothing.
func (a *Account) NewHold(claim *Claim) *Hold {
	return &Hold{account: a, id: rand.Text(), token: newToken(), claim: claim}
}

// ID is that of the HeldRun.
func (h *Hold) ID() string { return h.id }

// Claim is nil unless the run is the one attempt at a daily.
func (h *Hold) Claim() *Claim { return h.claim }

// OnRequest has release called, on any goroutine and perhaps often, when
// another connection wants the run. It must not block, and should lead to Wait.
func (h *Hold) OnRequest(release func()) {
	holds := &h.account.registry.holds
	holds.mu.Lock()
	defer holds.mu.Unlock()
	holds.byID[h.id] = heldHere{h, release}
}

// Checkpoint stores a run that is still being played. One in a contest Expires at the end of that.
func (h *Hold) Checkpoint(ctx context.Context, run domain.HeldRun) error {
	run.Expires = lostAt(h.account.Calendar(), run)
	return h.put(ctx, h.row(run, store.Playing))
}

// Wait stores a run for its player to come back to, and uses the hold up. After
// ErrKept it is stored later; after any other error its last checkpoint stands.
func (h *Hold) Wait(ctx context.Context, run domain.HeldRun) error {
	// If the run ends while it waits, no address is there to count it.
	h.account.countStored(run.Recording)
	r, row := h.account.registry, h.row(run, store.Waiting)
	err := h.put(ctx, row)
	if err != nil && !errors.Is(err, ErrTakenOver) {
		// Until it is stored, nobody here may go on from its checkpoint.
		h.OnRequest(func() {})
		if r.keep(lateWrite{wait: &row, hold: h}) {
			return fmt.Errorf("%w: %w", ErrKept, err)
		}
	}
	r.holds.remove(h)
	return err
}

// Crowded reports whether as many runs are waiting as may. It counts at most once
// a second, since a whole crowd can be cut off together. It may wait.
func (r *Registry) Crowded(ctx context.Context) bool {
	r.countWaiting.Do(func() {
		waiting, _ := r.store.CountWaiting(ctx) // a store that cannot count cannot save the run either
		r.crowded.Store(waiting >= maxWaiting)
	})
	return r.crowded.Load()
}

func (h *Hold) row(run domain.HeldRun, stage store.Stage) store.Held {
	run.ID = h.id
	row := store.Held{HeldRun: run, Stage: stage, Token: h.token, Key: h.account.member.key}
	if h.claim != nil {
		row.Claim = h.claim.token
	}
	return row
}

func (h *Hold) put(ctx context.Context, row store.Held) error {
	var written bool
	err := h.account.registry.write(ctx, func(ctx context.Context, tx *store.Tx, _ *store.Change) (err error) {
		written, err = tx.PutHeld(ctx, row)
		return err
	})
	if err == nil && !written {
		return ErrTakenOver
	}
	return err
}

// Discard ends a run that is not to be saved. It does not wait for the store.
func (h *Hold) Discard() {
	h.account.registry.keep(lateWrite{hold: h})
	h.account.registry.holds.remove(h)
}

func (h *Hold) end(ctx context.Context, tx *store.Tx) (bool, error) {
	return tx.EndHeld(ctx, h.id, h.token, time.Now().Add(claimLife))
}

// HeldUntil is when a run that loses its player now ends by itself. day is set for the attempt at a daily.
func HeldUntil(calendar domain.Calendar, day domain.Day, now time.Time) time.Time {
	switch until := now.Add(HoldTime); {
	case day == "":
		return until
	case until.Before(calendar.End(day)):
		return calendar.End(day)
	case until.After(LastMoment(calendar, day)):
		return LastMoment(calendar, day)
	default:
		return until
	}
}

// lostAt is when a run that is in play now can only have been lost with its node.
func lostAt(calendar domain.Calendar, run domain.HeldRun) time.Time {
	switch {
	case run.Entrant.Contest != "":
		return run.Expires.Add(contestGrace)
	case run.Day != "":
		return SettledAt(calendar, run.Day)
	}
	return time.Now().Add(claimLife)
}

// LastMoment is when any attempt at a day's daily ends, however often it was held.
func LastMoment(calendar domain.Calendar, day domain.Day) time.Time {
	return calendar.End(day).Add(claimLife - HoldTime)
}

// HeldRuns lists the runs that the player can resume or take over, the latest
// first, but those that wait before those that are being played.
func (a *Account) HeldRuns(ctx context.Context) ([]domain.HeldRun, error) {
	if a.guest() {
		return nil, nil
	}
	r := a.registry
	_, keys, err := owner(ctx, r.store.Reader, a.member.key)
	if err != nil {
		return nil, err
	}
	// A run whose end is written during the query is no longer in the backlog afterwards.
	ended := r.backlog.allEnded()
	rows, err := r.store.HeldRuns(ctx, fingerprints(keys))
	var runs []domain.HeldRun
	for _, row := range rows {
		if !ended[row.ID] && time.Now().Before(row.Expires) {
			runs = append(runs, row.HeldRun)
		}
	}
	slices.SortFunc(runs, func(a, b domain.HeldRun) int {
		if a.Playing != b.Playing {
			return map[bool]int{true: 1, false: -1}[a.Playing]
		}
		return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.ID, b.ID))
	})
	return runs, err
}

// PlayingHere reports whether a connection to this node has a run.
func (r *Registry) PlayingHere(id string) bool { return r.holds.find(id) != nil }

// forgetHeld ends the runs of some keys without saving them. Their attempts stay used.
func forgetHeld(ctx context.Context, tx *store.Tx, keys []domain.Key) error {
	rows, err := tx.HeldRuns(ctx, fingerprints(keys))
	for i := 0; i < len(rows) && err == nil; i++ {
		if _, err = tx.EndHeld(ctx, rows[i].ID, rows[i].Token, time.Now().Add(claimLife)); err == nil {
			err = tx.SpendClaim(ctx, rows[i].Claim)
		}
	}
	return err
}

// holdAfterCrash lets the runs that were in play wait, from their last checkpoints.
func holdAfterCrash(ctx context.Context, tx *store.Tx) error {
	rows, err := tx.FirstToExpire(ctx, store.Playing, math.MaxInt32)
	for i := 0; i < len(rows) && err == nil; i++ {
		until := HeldUntil(tx.Calendar(), rows[i].Day, time.Now())
		if rows[i].Entrant.Contest != "" {
			until = rows[i].Expires.Add(-contestGrace)
		}
		err = tx.LetWait(ctx, rows[i].ID, until)
	}
	return err
}
