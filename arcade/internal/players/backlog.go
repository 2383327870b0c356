package players

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// What cannot be written while the database is away is kept, and written when it is back.

const (
	backlogPause = time.Second
	// maxBacklog bounds the bytes of the runs that are kept.
	maxBacklog = 32 << 20
	// maxWithEndings leaves room to note that the other runs are over. Otherwise their
	// claims would lapse and their checkpoints be resumed, with the answers known.
	maxWithEndings = 2 * maxBacklog
	// writesATry keeps a long backlog from holding up new saves.
	writesATry = 100
	// lastTryTimeout fits in what a shutdown has left.
	lastTryTimeout = 300 * time.Millisecond
)

// ErrKept marks the failure of a write that will be made when it can be, unless the arcade stops first.
var ErrKept = errors.New("kept for later")

// KeptRun is the error of a save that is ErrKept.
type KeptRun struct {
	error
	account *Account
	// stored ends once saved is set.
	stored   context.Context
	announce context.CancelFunc
	saved    domain.Saved
}

func newKeptRun(a *Account, cause error) *KeptRun {
	k := &KeptRun{error: fmt.Errorf("%w: %w", ErrKept, cause), account: a}
	k.stored, k.announce = context.WithCancel(context.Background())
	return k
}

func (k *KeptRun) Unwrap() error { return k.error }

// WhenSaved calls tell on a goroutine of its own, once the run is durable and on
// the boards. The backlog keeps tell until then, so it must refer to little.
func (k *KeptRun) WhenSaved(tell func(domain.Saved)) {
	context.AfterFunc(k.stored, func() { tell(k.saved) })
}

// lateWrite saves a run, lets it wait, stores a guest's code, or with none of these ends a run unsaved.
type lateWrite struct {
	save *saving
	// kept goes with save.
	kept *KeptRun
	wait *store.Held
	code *linkCode
	// hold and claim, a token, are what the run has of either.
	hold  *Hold
	claim int64
}

func (w lateWrite) bytes() int {
	const overhead = 1000
	switch {
	case w.save != nil:
		return overhead + len(w.save.run.Recording)
	case w.wait != nil:
		return overhead + len(w.wait.Recording)
	}
	return overhead
}

// savesFor reports whether the write saves a run of an account's.
func (w lateWrite) savesFor(a *Account) bool { return w.kept != nil && w.kept.account == a }

// backlog has the late writes, oldest first. While it has any, one call of
// writeBacklog is running or due.
type backlog struct {
	mu     sync.Mutex
	writes []lateWrite
	bytes  int
	// ended has the IDs of the held runs that the writes end.
	ended map[string]bool
}

func (b *backlog) first(n int) []lateWrite {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.writes[:min(n, len(b.writes))])
}

func (b *backlog) has(wanted func(lateWrite) bool) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.ContainsFunc(b.writes, wanted)
}

// ends reports whether a held run is over, although the store does not yet say so.
func (b *backlog) ends(id string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.ended[id]
}

func (b *backlog) allEnded() map[string]bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return maps.Clone(b.ended)
}

// keep reports whether a write will be tried again: not if there is no room, and
// perhaps not once the arcade is closing.
func (r *Registry) keep(w lateWrite) bool {
	b, room := &r.backlog, maxBacklog
	if w.save == nil && w.wait == nil && w.code == nil {
		room = maxWithEndings
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.bytes+w.bytes() > room {
		return false
	}
	if w.hold != nil && w.wait == nil {
		b.ended[w.hold.id] = true
	}
	b.writes, b.bytes = append(b.writes, w), b.bytes+w.bytes()
	if len(b.writes) == 1 {
		go r.writeBacklog(writesATry)
	}
	return r.life.Err() == nil
}

// writeBacklog tries some of the writes. After a failure it goes on one at a
// time, in turn, so that one which can never succeed does not hold up the rest.
func (r *Registry) writeBacklog(atOnce int) {
	b := &r.backlog
	writes := b.first(atOnce)
	err := r.try(r.life, job{alone: true, quick: true, edit: func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		return r.writeLate(ctx, tx, change, writes)
	}})
	if err == nil {
		r.announceSaves(writes)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	pause := time.Duration(0)
	switch {
	case err == nil:
		for _, w := range writes {
			if b.bytes -= w.bytes(); w.hold != nil {
				r.holds.remove(w.hold)
				delete(b.ended, w.hold.id)
			}
		}
		b.writes = slices.Delete(b.writes, 0, len(writes))
	case store.Transient(err):
		pause = backlogPause
	default:
		b.writes, pause, atOnce = append(b.writes[1:], b.writes[0]), backlogPause, 1
	}
	if len(b.writes) > 0 && r.life.Err() == nil {
		time.AfterFunc(pause, func() { r.writeBacklog(atOnce) })
	}
}

// announceSaves does for the runs among some writes what Save would have done.
func (r *Registry) announceSaves(writes []lateWrite) {
	for _, w := range writes {
		if w.save != nil && !w.save.takenOver {
			r.FindRanks(&w.save.result)
			w.kept.saved = w.save.result
			w.kept.account.noteSaved(w.kept.saved.Run, w.save.attempt)
			w.kept.announce()
		}
	}
}

// awaitRuns waits a moment for a player's kept runs to be saved.
func (r *Registry) awaitRuns(ctx context.Context, player domain.PlayerID) error {
	return r.awaitBacklog(ctx, func(w lateWrite) bool {
		if w.save == nil {
			return false
		}
		owner, _ := w.save.member.get()
		return owner.ID == player
	})
}

// awaitBacklog waits a moment for some of the writes to be made.
func (r *Registry) awaitBacklog(ctx context.Context, wanted func(lateWrite) bool) error {
	ctx, cancel := context.WithTimeout(ctx, retryTime)
	defer cancel()
	for r.backlog.has(wanted) {
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (r *Registry) writeLate(ctx context.Context, tx *store.Tx, change *store.Change, writes []lateWrite) (err error) {
	var saves []*saving
	for _, w := range writes {
		switch {
		case w.save != nil:
			saves = append(saves, w.save)
		case w.wait != nil:
			_, err = tx.PutHeld(ctx, *w.wait)
		case w.code == nil:
			err = endUnsaved(ctx, tx, w)
		}
		if err != nil {
			return err
		}
	}
	scorers, err := r.writeRuns(ctx, tx, saves, change)
	change.Add(store.Change{Players: scorers})
	for _, w := range writes {
		if err == nil && w.code != nil {
			err = r.writeLateCode(ctx, tx, change, w.code, saves)
		}
	}
	return err
}

// writeLateCode fails while a run of the guest's waits behind it, which the code would miss.
func (r *Registry) writeLateCode(ctx context.Context, tx *store.Tx, change *store.Change, code *linkCode, written []*saving) error {
	if r.backlog.has(func(w lateWrite) bool { return w.savesFor(code.account) && !slices.Contains(written, w.save) }) {
		return errors.New("a guest's code waits for their runs")
	}
	_, err := code.store(ctx, tx, change)
	return err
}

func endUnsaved(ctx context.Context, tx *store.Tx, w lateWrite) error {
	if w.hold != nil {
		if ours, err := w.hold.end(ctx, tx); err != nil || !ours {
			return err
		}
	}
	return tx.SpendClaim(ctx, w.claim)
}

// writeBacklogAtClose comes after the writer has ended.
func (r *Registry) writeBacklogAtClose() {
	writes := r.backlog.first(math.MaxInt)
	if len(writes) == 0 {
		return
	}
	err := r.writeAtClose(func(ctx context.Context, tx *store.Tx, change *store.Change) error {
		return r.writeLate(ctx, tx, change, writes)
	})
	if err != nil {
		r.options.Log.Warn("some runs that waited for the database are lost, and may be played again", "runs", len(writes), "err", err)
	}
}

// writeAtClose is one short try, with no writer.
func (r *Registry) writeAtClose(e edit) error {
	ctx, cancel := context.WithTimeout(context.Background(), lastTryTimeout)
	defer cancel()
	return r.store.Write(ctx, func(tx *store.Tx) error {
		var change store.Change
		if err := e(ctx, tx, &change); err != nil {
			return err
		}
		return tx.Announce(ctx, change)
	})
}
