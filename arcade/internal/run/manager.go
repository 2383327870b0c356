// Package run holds the games in play: solo runs, duels and the arena. A run
// keeps its own clock, steering and pauses, and saves itself once, with or
// without a front. It hands out frames and never waits for a reader, so no
// client can hold another up. It knows no screen, socket or particular game.
package run

import (
	"crypto/rand"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

const (
	// maxDuration ends any run, by the wall clock or by the game's own.
	maxDuration = 2 * time.Hour
	// maxRecording ends a run whose moves take more bytes than this.
	maxRecording = 1 << 20
)

// Manager starts runs. Set its exported fields before use.
//
// Locks are taken in this order: queueMu or arenasMu, then a match's or an
// arena's mu, then matchesMu. None is held while saving.
type Manager struct {
	Players *players.Registry
	Log     *log.Logger
	Metrics *metrics.Metrics
	// QueuesChanged is notified when someone starts or stops waiting for a duel.
	QueuesChanged *feed.Signal

	closing atomic.Bool

	queueMu sync.Mutex
	queues  map[queue][]*duelSeat

	matchesMu sync.Mutex
	matches   map[*match]struct{}

	arenasMu sync.Mutex
	arenas   []*arena
}

// Player is who takes a seat, and through which front.
type Player struct {
	Account *players.Account
	Front   game.Front
}

// Seat is a game.Seat that can be watched.
type Seat interface {
	game.Seat
	// Public carries what watchers may see.
	Public() *feed.Value[game.Frame]
}

// seat is what every kind of seat has. Its watchers see what its player does.
type seat struct {
	Player
	manager *Manager
	terms   game.Terms
	frames  feed.Value[game.Frame]
	finish  func() game.Result
}

func (s *seat) Terms() game.Terms               { return s.terms }
func (s *seat) Frame() game.Frame               { return s.frames.Get() }
func (s *seat) Changed() *feed.Signal           { return &s.frames.Signal }
func (s *seat) Public() *feed.Value[game.Frame] { return &s.frames }
func (s *seat) Finish() game.Result             { return s.finish() }

// finishSoon is Finish for a caller that holds a lock.
func (s *seat) finishSoon() {
	go func() {
		defer s.manager.recoverWith(func() {})
		s.finish()
	}()
}

// Close cuts every duel short, with no forfeit, even one whose players have
// left; wait returns when they are stored. From now on, finishing a daily early
// gives its attempt back.
func (m *Manager) Close() (wait func()) {
	m.closing.Store(true)
	m.matchesMu.Lock()
	matches := slices.Collect(maps.Keys(m.matches))
	m.matchesMu.Unlock()
	for _, match := range matches {
		match.mu.Lock()
		match.end()
		match.mu.Unlock()
	}
	return func() {
		for _, match := range matches {
			<-match.stored
		}
	}
}

// recoverWith keeps a panic on a timer or in a save from ending the process.
// It must be deferred itself.
func (m *Manager) recoverWith(abandon func()) {
	if cause := recover(); cause != nil {
		m.Log.Error("a run panicked", "cause", cause, "stack", string(debug.Stack()))
		abandon()
	}
}

// RandomSeed returns a seed that nobody can guess.
func RandomSeed() (seed engine.Seed) {
	_, _ = rand.Read(seed[:]) // documented never to fail
	return seed
}
