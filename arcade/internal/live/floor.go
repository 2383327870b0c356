// Package live is what happens between sessions on one node: who is playing,
// watching them, duels and the arena. It hands out frames and never waits for
// a reader, so no client can hold another up. It knows no screen and no socket.
package live

import (
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/club"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/play"
)

// presenceGap joins the changes of a busy floor into one repaint of each lobby.
const presenceGap = 2 * time.Second

// Floor is everything in play on this node.
type Floor struct {
	// Changed fires when the list of shows, a score on it or a queue has changed.
	Changed feed.Signal

	club    *club.Club
	keeper  play.Keeper
	closing atomic.Bool

	showsMu sync.Mutex
	shows   map[*Show]struct{}
	listing atomic.Pointer[[]Listing]

	queueMu sync.Mutex
	queues  map[queue][]*Duel

	arenasMu sync.Mutex
	arenas   []*arena
}

// NewFloor returns an empty floor.
func NewFloor(ratings *club.Club, keeper play.Keeper) *Floor {
	f := &Floor{club: ratings, keeper: keeper, shows: map[*Show]struct{}{}, queues: map[queue][]*Duel{}}
	f.Changed.Gap = presenceGap
	return f
}

// Close says that the server is stopping, so that leaving a duel forfeits nothing.
func (f *Floor) Close() { f.closing.Store(true) }

// contain keeps a panic on a shared game's clock from ending the process.
// It must be deferred itself.
func (f *Floor) contain(abandon func()) {
	if cause := recover(); cause != nil {
		f.keeper.Log.Error("a shared game panicked", "cause", cause, "stack", string(debug.Stack()))
		abandon()
	}
}
