// Package run holds the games in play: solo runs, duels and the arena. A run
// keeps its own clock, steering and pauses, makes up for its player's lag, is
// held if they are cut off, and saves itself once. It hands out frames and never waits for a reader, so no
// client can hold another up. It knows no screen, socket or particular game.
package run

import (
	"context"
	"crypto/rand"
	"runtime/debug"
	"sync"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

const (
	// maxDuration ends any run, by the wall clock or by the game's own.
	maxDuration = 2 * time.Hour
	// maxRecording ends a run whose moves take more bytes than this.
	maxRecording = 1 << 20
	// sampleEvery is the time between pings in a game.
	sampleEvery = time.Second
)

// Manager starts runs.
//
// Locks are taken in this order: queueMu or arenasMu, then a run's own mu, then
// its rematch's, then any other. None is held while saving.
type Manager struct {
	// Seeds, if set before the first run, stands in for chance.
	Seeds func() engine.Seed
	// MayStartMatch, if set then, can refuse a duel or a rematch. It must not wait.
	MayStartMatch func() error

	games   []*game.Definition
	players *players.Registry
	log     *log.Logger
	metrics *metrics.Metrics
	// closing ends when the arcade closes.
	closing context.Context
	matches sync.WaitGroup

	queueMu       sync.Mutex
	queues        map[queue][]*duelSeat
	queuesChanged *feed.Signal

	arenasMu sync.Mutex
	arenas   []*arena

	returnable returnable
	freezes    freezes
	sweeper    sweeper
}

// NewManager returns a manager that notifies queuesChanged when someone starts
// or stops waiting for a duel. Once closing is done, every duel is cut short
// with no forfeit, holding a run costs it nothing, and finishing a daily early
// gives its attempt back.
func NewManager(closing context.Context, games []*game.Definition, registry *players.Registry, logger *log.Logger, counters *metrics.Metrics, queuesChanged *feed.Signal) *Manager {
	m := &Manager{closing: closing, games: games, players: registry, log: logger, metrics: counters, queuesChanged: queuesChanged, queues: map[queue][]*duelSeat{}}
	m.returnable.seats = map[domain.PlayerID]*duelSeat{}
	m.sweeper.timer = time.AfterFunc(sweepEvery, m.sweep)
	m.sweepBy(time.Now())
	return m
}

// WaitForDuels returns when every match is stored, even one whose players have left.
func (m *Manager) WaitForDuels() { m.matches.Wait() }

// Player is who takes a seat, and through which front.
type Player struct {
	Account *players.Account
	Front   game.Front
	Lag     *lag.Meter
	// CanReturn is set for someone with a key, on a connection that could be lost.
	CanReturn bool
	// ClosedOut, if set, reports whether the closing of a node has sent the player away. That may be another node.
	ClosedOut func() bool
}

// Seat is a game.Seat that can be watched.
type Seat interface {
	game.Seat
	// Public carries what watchers may see.
	Public() *feed.Value[game.Frame]
	// Hold is Finish for a player who has been cut off. Where the rules let them
	// come back, the run waits for them instead.
	Hold() game.Result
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
func (s *seat) Hold() game.Result               { return s.finish() }

// finishSoon is Finish for a caller that holds a lock.
func (s *seat) finishSoon() {
	go func() {
		defer s.manager.recoverWith(func() {})
		s.finish()
	}()
}

// recoverWith keeps a panic on a timer or in a save from ending the process.
// It must be deferred itself.
func (m *Manager) recoverWith(abandon func()) {
	if cause := recover(); cause != nil {
		m.log.Error("a run panicked", "cause", cause, "stack", string(debug.Stack()))
		abandon()
	}
}

// NewSeed returns a seed that nobody can guess, unless the manager has Seeds.
func (m *Manager) NewSeed() (seed engine.Seed) {
	if m.Seeds != nil {
		return m.Seeds()
	}
	_, _ = rand.Read(seed[:]) // documented never to fail
	return seed
}
