// Package leaderboard is the mutex-guarded index of every board, in memory.
// The store is the truth and tells it what was committed; it knows no SQL,
// does no I/O and has no goroutine.
package leaderboard

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
)

const changeGap = 250 * time.Millisecond

// Leaderboard ranks each player's best on every board. It is safe for
// concurrent use. Times come back in UTC.
type Leaderboard struct {
	// Changed is notified when a write has changed a board. Nothing is
	// notified at midnight, when reads turn to the new day's boards.
	Changed feed.Signal

	mu    sync.RWMutex
	index *index
	// records has each board's last one since the start, and latest names the last of all.
	records map[domain.Board]record
	latest  domain.Board
	// missed has the players who were written before the first load; after that it is nil.
	missed    map[domain.PlayerID]struct{}
	missedAll bool
	loaded    chan struct{}
}

// New returns a leaderboard that waits for its first load.
func New() *Leaderboard {
	return &Leaderboard{
		Changed: feed.Signal{Gap: changeGap}, index: newIndex(), records: map[domain.Board]record{},
		missed: map[domain.PlayerID]struct{}{}, loaded: make(chan struct{}),
	}
}

// Offer puts a ranked run on the all-time board, and on the week and day
// boards of entry.At, wherever it is its player's best. board.Period is
// ignored. entry.Name names only a player who is new here, so that a run which
// was saved during a rename cannot undo it.
func (l *Leaderboard) Offer(board domain.Board, entry domain.Entry) {
	l.write(func(now time.Time) (changed bool) {
		if l.putOff(entry.Player) {
			return false
		}
		for _, board.Period = range domain.Periods() {
			if board.Period == domain.AllTime {
				l.noteRecord(board, entry, now)
			}
			changed = l.index.offer(domain.Placing{Board: board, Entry: entry}, now) || changed
		}
		return changed
	})
}

// Replace swaps everything that is known of one player, at once. Each placing
// goes on the one board that it names, under this player and name. With no
// placings the player is removed.
func (l *Leaderboard) Replace(player domain.PlayerID, name string, placings []domain.Placing) {
	l.write(func(now time.Time) bool {
		if l.putOff(player) {
			return false
		}
		before := l.index.entriesOf(player)
		l.index.replace(player, name, placings, now)
		return !maps.Equal(before, l.index.entriesOf(player))
	})
}

func (l *Leaderboard) write(change func(now time.Time) (changed bool)) {
	locked := func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		now := time.Now()
		l.index.expire(now)
		return change(now)
	}
	if locked() {
		l.Changed.Notify()
	}
}

// Page returns up to limit entries, after the first offset. It is never nil.
func (l *Leaderboard) Page(board domain.Board, offset, limit int) []domain.Entry {
	l.mu.RLock()
	defer l.mu.RUnlock()
	ranking := l.index.rankings[l.index.keyAt(board, time.Now())]
	if ranking == nil {
		return []domain.Entry{}
	}
	return ranking.page(max(offset, 0), limit)
}

// Find returns a player's entry on a board.
func (l *Leaderboard) Find(board domain.Board, player domain.PlayerID) (domain.Entry, bool) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.index.find(board, player, time.Now())
}

// Size counts the players on a board.
func (l *Leaderboard) Size(board domain.Board) int {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if ranking := l.index.rankings[l.index.keyAt(board, time.Now())]; ranking != nil {
		return ranking.size
	}
	return 0
}

// Placings lists a player's places on the all-time boards, by game and then
// mode, with the bots' boards last.
func (l *Leaderboard) Placings(player domain.PlayerID) []domain.Placing {
	l.mu.RLock()
	defer l.mu.RUnlock()
	placings := []domain.Placing{}
	for r, b := range l.index.bestsOf(player) {
		if on := l.index.byID[b.board]; on.key.board.Period == domain.AllTime {
			placings = append(placings, domain.Placing{Board: on.key.board, Entry: l.index.entry(r, on.rank(r))})
		}
	}
	slices.SortFunc(placings, func(a, b domain.Placing) int { return compareBoards(a.Board, b.Board) })
	return placings
}

func compareBoards(a, b domain.Board) int {
	switch {
	case a.Bots == b.Bots:
		return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Mode, b.Mode))
	case a.Bots:
		return 1
	default:
		return -1
	}
}
