package players

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
)

// LiveContest keeps a contest's standings in step with the store, for all who follow it on this node.
type LiveContest struct {
	Standings feed.Value[*domain.Standings]
	// Review is for whoever has filled Reviewing to work out, and to share with the other followers.
	Reviewing chan struct{}
	Review    *domain.ContestReview

	registry *Registry
	code     string
	// followers is guarded by the registry's contests.
	followers int
	// reads numbers the readings as they begin.
	reads atomic.Int64

	mu sync.Mutex
	// seed is set by the first reading, and shown is the number of the latest that is on show.
	seed    engine.Seed
	shown   int64
	rows    map[int]store.Entrant
	entries map[*Entry]struct{}
	// stale asks for another reading, and reading is set while one is due or under way.
	stale, reading bool
}

// FollowContest returns once the standings are read. The caller must Unfollow.
func (r *Registry) FollowContest(ctx context.Context, code string) (*LiveContest, error) {
	c := &r.contests
	c.mu.Lock()
	if c.live[code] == nil {
		c.live[code] = &LiveContest{registry: r, code: code, Reviewing: make(chan struct{}, 1), entries: map[*Entry]struct{}{}}
	}
	l := c.live[code]
	l.followers++
	c.mu.Unlock()
	if l.Standings.Get() == nil {
		if err := l.read(ctx); err != nil {
			l.Unfollow()
			return nil, err
		}
	}
	return l, nil
}

// Unfollow undoes FollowContest.
func (l *LiveContest) Unfollow() {
	c := &l.registry.contests
	c.mu.Lock()
	defer c.mu.Unlock()
	if l.followers--; l.followers == 0 {
		delete(c.live, l.code)
	}
}

// Refresh returns once the standings have all that this node knows, and all that is stored.
func (l *LiveContest) Refresh(ctx context.Context) error {
	if err := l.registry.writeNews(ctx); err != nil {
		return err
	}
	return l.read(ctx)
}

// hear has the contests that a change names read again. It does not wait.
func (c *contests) hear(change store.Change) {
	if len(change.Contests) == 0 && !change.All {
		return
	}
	c.mu.Lock()
	followed := slices.Collect(maps.Values(c.live))
	c.mu.Unlock()
	for _, l := range followed {
		if change.All || slices.Contains(change.Contests, l.code) {
			l.markStale()
		}
	}
}

func (l *LiveContest) markStale() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stale = true; !l.reading {
		l.reading = true
		go l.keepReading()
	}
}

func (l *LiveContest) keepReading() {
	l.mu.Lock()
	wanted := l.stale && l.registry.life.Err() == nil
	l.stale, l.reading = false, wanted
	l.mu.Unlock()
	if !wanted {
		return
	}
	ctx, cancel := context.WithTimeout(l.registry.life, sharedTimeout)
	defer cancel()
	if l.read(ctx) != nil {
		l.markStale()
	}
	time.AfterFunc(newsGap, l.keepReading)
}

func (l *LiveContest) read(ctx context.Context) error {
	from, number := l.registry.store.Reader, l.reads.Add(1)
	contest, err := from.Contest(ctx, l.code)
	if err != nil {
		return err
	}
	all, err := from.Entrants(ctx, l.code, time.Now())
	if err != nil {
		return err
	}
	rows, entrants := make(map[int]store.Entrant, len(all)), make([]domain.Entrant, 0, len(all))
	for _, row := range all {
		if rows[row.Number] = row; !row.Removed {
			entrants = append(entrants, row.Entrant)
		}
	}
	standings := domain.NewStandings(contest.Contest, entrants)

	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case contest.Code == "" && l.shown == 0:
		return errContestOver
	case contest.Code == "" || number < l.shown:
		return nil // it has been cleared out, or a later reading was quicker
	case l.shown == 0:
		copy(l.seed[:], contest.Seed)
	}
	l.shown, l.rows = number, rows
	l.Standings.Set(standings)
	for e := range l.entries {
		l.tell(e)
	}
	return nil
}

// tell needs mu. The rows may be from before the entry was made.
func (l *LiveContest) tell(e *Entry) {
	status := EntryStatus{Contest: l.Standings.Get().Contest, Lost: e.Status.Get().Lost}
	switch row, listed := l.rows[e.ID.Number]; {
	case status.Lost != nil:
	case row.Removed:
		status.Lost = ErrRemoved
	case row.LastJoin > e.join, e.listed && !listed:
		status.Lost = ErrReplaced
	default:
		e.listed = listed
	}
	if status != e.Status.Get() {
		e.Status.Set(status)
	}
}

func (l *LiveContest) add(e *Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries[e] = struct{}{}
	l.tell(e)
}

func (l *LiveContest) remove(e *Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.entries, e)
}
