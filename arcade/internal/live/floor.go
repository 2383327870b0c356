// Package live is what happens between sessions on one node: who is playing,
// watching them, duels and the arena. It hands out frames and never waits for
// a reader, so no client can hold another up. It knows no screen and no socket.
package live

import (
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/players"
)

// presenceGap joins the changes of a busy floor into one repaint of each lobby.
const presenceGap = 2 * time.Second

// Floor is everything in play on this node.
type Floor struct {
	// Changed fires when the list of shows, a score on it or a queue has changed.
	Changed feed.Signal

	club    *players.Registry
	keeper  play.Keeper
	closing atomic.Bool

	showsMu sync.Mutex
	shows   map[*Show]struct{}
	listing []Listing
	stale   atomic.Bool

	queueMu sync.Mutex
	queues  map[queue][]*Duel

	matchesMu sync.Mutex
	matches   map[*match]struct{}

	arenasMu sync.Mutex
	arenas   []*arena
}

// NewFloor returns an empty floor.
func NewFloor(ratings *players.Registry, keeper play.Keeper) *Floor {
	f := &Floor{club: ratings, keeper: keeper, shows: map[*Show]struct{}{}, queues: map[queue][]*Duel{}, matches: map[*match]struct{}{}}
	f.Changed.Gap = presenceGap
	return f
}

// Close cuts every duel short, with no forfeit, even one whose players have
// left. wait returns when they are stored.
func (f *Floor) Close() (wait func()) {
	f.closing.Store(true)
	f.matchesMu.Lock()
	matches := slices.Collect(maps.Keys(f.matches))
	f.matchesMu.Unlock()
	for _, m := range matches {
		m.mu.Lock()
		m.end()
		m.mu.Unlock()
	}
	return func() {
		for _, m := range matches {
			<-m.settled
		}
	}
}

func (f *Floor) track(m *match) {
	f.matchesMu.Lock()
	defer f.matchesMu.Unlock()
	f.matches[m] = struct{}{}
}

func (f *Floor) forget(m *match) {
	f.matchesMu.Lock()
	defer f.matchesMu.Unlock()
	delete(f.matches, m)
}

// contain keeps a panic on a shared game's clock from ending the process.
// It must be deferred itself.
func (f *Floor) contain(abandon func()) {
	if cause := recover(); cause != nil {
		f.keeper.Log.Error("a shared game panicked", "cause", cause, "stack", string(debug.Stack()))
		abandon()
	}
}
