package players

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/store"
)

// One goroutine, the writer, commits every change and then updates memory, so
// memory changes in the order of the commits. Whatever has queued up meanwhile
// shares its next commit.

const (
	// retryTime is how long a write is retried while the database is busy or away.
	retryTime  = 4 * time.Second
	retryPause = 100 * time.Millisecond
	// A transaction that takes longer than these has lost its connection.
	sharedTimeout = 10 * time.Second
	aloneTimeout  = time.Minute
	jobsACommit   = 500
)

var errClosed = errors.New("the arcade is closing")

// edit changes the store, and notes what memory must then read again. It may
// be rolled back and run again.
type edit func(ctx context.Context, tx *store.Tx, change *store.Change) error

// job is a save or an edit that waits for the writer.
type job struct {
	save *saving
	edit edit
	// alone gives a transaction of its own to an edit that may refuse.
	alone bool
	// quick gives an edit that is alone no more time than a shared one.
	quick bool
	// once marks an edit that would do harm if it were committed twice.
	once bool

	abandoned <-chan struct{}
	done      chan error
	// decided is set by whichever comes first: the writer, as it begins to
	// write a save, or the caller, giving up.
	decided *atomic.Bool
}

func (j job) unwanted() bool {
	select {
	case <-j.abandoned:
		return true
	default:
		return false
	}
}

// inbox is the writer's work: our own jobs, and the news from all nodes.
type inbox struct {
	wake  chan struct{}
	steps chan func()

	mu   sync.Mutex
	jobs []job
	news store.Change
}

func (in *inbox) post(j job) {
	in.mu.Lock()
	in.jobs = append(in.jobs, j)
	in.mu.Unlock()
	in.ring()
}

func (in *inbox) hear(change store.Change) {
	in.mu.Lock()
	in.news.Add(change)
	in.mu.Unlock()
	in.ring()
}

func (in *inbox) ring() {
	select {
	case in.wake <- struct{}{}:
	default:
	}
}

func (in *inbox) take() (jobs []job, news store.Change) {
	in.mu.Lock()
	defer in.mu.Unlock()
	jobs, news = in.jobs, in.news
	in.jobs, in.news = nil, store.Change{}
	return jobs, news
}

// write commits an edit that never refuses and is safe to repeat.
func (r *Registry) write(ctx context.Context, e edit) error { return r.submit(ctx, job{edit: e}) }

// writeAlone commits an edit that may refuse.
func (r *Registry) writeAlone(ctx context.Context, e edit) error {
	return r.submit(ctx, job{edit: e, alone: true, once: true})
}

// submit returns nil once the job is durable and memory shows it. After an
// error the job may still be running, so its results must not be read.
func (r *Registry) submit(ctx context.Context, j job) error {
	giveUp := time.Now().Add(retryTime)
	for {
		err := r.try(ctx, j)
		if !store.Transient(err) || (j.once && errors.Is(err, store.ErrInDoubt)) || time.Now().After(giveUp) {
			return err
		}
		select {
		case <-time.After(retryPause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *Registry) try(ctx context.Context, j job) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if r.life.Err() != nil {
		return errClosed
	}
	j.abandoned, j.done, j.decided = ctx.Done(), make(chan error, 1), new(atomic.Bool)
	r.inbox.post(j)
	select {
	case err := <-j.done:
		return err
	case <-ctx.Done():
		if !j.decided.Swap(true) {
			return ctx.Err()
		}
	case <-r.ended:
		if !j.decided.Swap(true) {
			return errClosed
		}
	}
	// The save may yet be committed, and its player must be told the truth.
	return <-j.done
}

func (r *Registry) work() {
	defer close(r.ended)
	nightly := time.NewTimer(r.untilTidy())
	defer nightly.Stop()
	for {
		select {
		case <-r.life.Done():
			return
		case <-nightly.C:
			nightly.Reset(r.untilTidy())
			go r.tidy()
		case step := <-r.inbox.steps:
			step()
		case <-r.inbox.wake:
			jobs, news := r.inbox.take()
			r.follow(news)
			r.perform(jobs)
		}
	}
}

// onWriter runs a step between two commits.
func (r *Registry) onWriter(step func() error) error {
	done := make(chan error, 1)
	select {
	case r.inbox.steps <- func() { done <- step() }:
		return <-done
	case <-r.ended:
		return errClosed
	}
}

// untilTidy is the time until the last of a day's attempts has ended.
func (r *Registry) untilTidy() time.Duration {
	return time.Until(r.Calendar().NextMidnight(time.Now().Add(-claimLife)).Add(claimLife))
}

func (r *Registry) perform(jobs []job) {
	var shared []job
	var alone [][]job
	for _, j := range jobs {
		if j.alone {
			alone = append(alone, []job{j})
		} else {
			shared = append(shared, j)
		}
	}
	var err error
	for _, group := range append(slices.Collect(slices.Chunk(shared, jobsACommit)), alone...) {
		if group = slices.DeleteFunc(group, job.unwanted); len(group) == 0 {
			continue
		}
		// While the database is away, the rest need not each wait to find that out.
		away := store.Transient(err) || errors.Is(err, context.DeadlineExceeded)
		if !away || errors.Is(err, store.ErrInDoubt) {
			err = r.commit(group)
		}
		for _, j := range group {
			j.done <- err
		}
	}
}

func (r *Registry) commit(group []job) error {
	timeout := sharedTimeout
	if group[0].alone && !group[0].quick {
		timeout = aloneTimeout
	}
	ctx, cancel := context.WithTimeout(r.life, timeout)
	defer cancel()

	var saves []*saving
	var fresh update
	err := r.store.Write(ctx, func(tx *store.Tx) error {
		// Only now, with the lock held: until then a caller is free to give up.
		for _, j := range group {
			if j.save != nil && !j.decided.Swap(true) {
				saves = append(saves, j.save)
			}
		}
		var change store.Change
		scorers, err := r.writeRuns(ctx, tx, saves, &change)
		if err != nil {
			return err
		}
		for _, j := range group {
			if j.edit != nil {
				if err := j.edit(ctx, tx, &change); err != nil {
					return err
				}
			}
		}
		if fresh, err = r.readUpdate(ctx, tx.Reader, change); err != nil {
			return err
		}
		// This node offers its own runs to the boards, with nothing to read back.
		change.Add(store.Change{Players: scorers})
		return tx.Announce(ctx, change)
	})
	if len(saves) > 0 || (err != nil && slices.ContainsFunc(group, func(j job) bool { return j.save != nil })) {
		r.noteHealth(err)
	}
	if err != nil {
		return err
	}
	if fresh.change.Bans {
		r.bans.Store(fresh.bans) // a ban in this very commit hides its runs too
	}
	r.tables.hearSaves(saves)
	r.offerRuns(saves)
	r.apply(fresh)
	return nil
}

// stamp is the time, but never the same twice, so that one of two keys is
// always the older. Only edits may call it.
func (r *Registry) stamp() time.Time {
	now := time.Now().UTC()
	if !now.After(r.lastStamp) {
		now = r.lastStamp.Add(time.Nanosecond)
	}
	r.lastStamp = now
	return now
}
