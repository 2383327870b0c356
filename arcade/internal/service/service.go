// Package service is all that a front may ask or do, and the rules of who may
// do what: coming in, playing, watching, boards, the profile and admin. It ends
// every visit with its run saved or held. It knows no screen, socket or particular game.
//
// Methods that reach the database say "It may wait". A front calls those off
// its event loop; the rest answer from memory.
package service

import (
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/log/v2"
	"golang.org/x/time/rate"

	"example.com/arcade/arcade/internal/alarm"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/memory"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/nodes"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/run"
	"example.com/arcade/engine"
)

// Options are the host's choices. A limit of 0 means none.
type Options struct {
	// Games are in the lobby's order.
	Games []*game.Definition
	// Shelved are the games that are not on offer. Their held runs are still saved.
	Shelved []*game.Definition
	Log     *log.Logger
	// Name and Welcome are the host's own words, already safe to print.
	Name, Welcome string
	// Address is what follows "ssh" to get here, such as "-p 2222 example.com".
	// It is empty in local play, where nobody else can come.
	Address string
	// Site starts the links to the web site, as in "https://example.com". It is empty if there is none.
	Site string
	// NoBrowserPlay is set if the site only reads, so that nobody is sent there to play.
	NoBrowserPlay bool
	// NoGuests keeps out whoever has no key, and Contact is whom a stranger should ask at a private arcade.
	NoGuests bool
	Contact  string
	// Webhook is the URL of a chat to post to, if any.
	Webhook string
	// IdleTimeout ends a visit that long after its last key.
	IdleTimeout time.Duration
	// MaxSessions limits the visits at once, and MaxPerIP those of one Origin.
	MaxSessions, MaxPerIP int
	// Nodes are the others on the same database; nil if there can be none.
	Nodes *nodes.Cluster
	// Seeds, if set, stands in for chance, so that tests can repeat a game.
	Seeds func() engine.Seed
}

// Service is one running arcade. It is safe for concurrent use.
//
// Locks are taken in this order: a visit's, a run's, a seat's signal's,
// PresenceChanged's, then presence.mu, invitations.mu or mu. None is held across I/O.
type Service struct {
	Options
	// PresenceChanged fires when someone comes, goes, waits for a duel, plays or scores.
	PresenceChanged feed.Signal
	// Alarms has every session's next tick.
	Alarms alarm.Queue

	players  *players.Registry
	runs     *run.Manager
	metrics  *metrics.Metrics
	opened   time.Time
	presence presence
	present  atomic.Pointer[presentList]
	remote   atomic.Pointer[remote]
	// remoteMu keeps an older reading of the other nodes from replacing a newer.
	remoteMu sync.Mutex
	searches *rate.Limiter
	// away counts the visits that another node serves.
	away          atomic.Int32
	invitations   invitations
	logSummary    logSummary
	listings      *throttle
	memory        *memory.Gauge
	memoryWarning rate.Sometimes
	admins        atomic.Pointer[[]string]
	members       atomic.Pointer[map[string]bool]
	stats         statsCache
	stopBans      func()
	closing       context.Context
	close         context.CancelFunc
	// unsaved counts what a shutdown waits for: visits, the starts of games, and the goodbye to other nodes.
	unsaved sync.WaitGroup

	mu       sync.Mutex
	visits   map[*Visit]struct{}
	byOrigin map[netip.Prefix]int

	// browsersToCheck wakes keepCheckingBrowsers.
	browsersToCheck feed.Signal
}

// New opens an arcade, unless a game's definition lacks a part.
func New(registry *players.Registry, counters *metrics.Metrics, options Options) (*Service, error) {
	for i, def := range options.Games {
		if err := def.Check(); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(options.Games[:i], func(other *game.Definition) bool { return other.Name == def.Name }) {
			return nil, fmt.Errorf("two games are named %q", def.Name)
		}
	}
	s := &Service{
		Options: options, players: registry, metrics: counters, opened: time.Now(), listings: newThrottle(),
		memory: memory.NewGauge(), memoryWarning: rate.Sometimes{Interval: summariseEvery},
		searches: rate.NewLimiter(searchesASecond, 2*searchesASecond),
		visits:   map[*Visit]struct{}{}, byOrigin: map[netip.Prefix]int{},
	}
	s.remote.Store(&remote{})
	s.closing, s.close = context.WithCancel(context.Background())
	s.runs = run.NewManager(s.closing, slices.Concat(options.Games, options.Shelved), registry, options.Log, counters, &s.PresenceChanged)
	s.runs.Seeds, s.invitations.limits = options.Seeds, players.NewInvitationLimits()
	s.PresenceChanged.Gap, s.presence.games, s.logSummary.log = presenceGap, map[*LiveGame]struct{}{}, options.Log
	s.stopBans = registry.BansChanged.Listen(func() { go s.EnforceAccess() })
	s.runs.MayStartMatch = s.checkNoRestart
	counters.Follow(s.Stats)
	go s.warnOfRestarts(s.closing)
	if options.Nodes != nil {
		s.joinNodes()
	}
	if options.Webhook != "" {
		s.startChat()
	}
	return s, nil
}

// Close ends every visit, and returns when their runs are saved or ctx is done.
func (s *Service) Close(ctx context.Context) error {
	defer s.logSummary.flush()
	s.close()
	s.stopBans()
	for _, visit := range s.allVisits() {
		visit.End(ErrClosing)
	}
	saved := make(chan struct{})
	go func() {
		s.unsaved.Wait()
		s.runs.WaitForDuels()
		close(saved)
	}()
	select {
	case <-saved:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Health fails while runs cannot be saved, or the boards loaded. It may wait.
func (s *Service) Health(ctx context.Context) error { return s.players.Health(ctx) }

// Local reports whether this is an arcade for one, with no server.
func (s *Service) Local() bool { return s.Address == "" }

// Game finds a game by its name, in any case or width.
func (s *Service) Game(name string) (*game.Definition, error) {
	key := names.Key(name)
	for _, def := range s.Games {
		if def.Name == key {
			return def, nil
		}
	}
	if s.shelved(key) {
		return nil, s.NotOffered(key)
	}
	return nil, domain.Refusef("there is no game %s: the games are %s", names.Quote(name), s.gameNames())
}

// Command is the line that runs a command here, with a terminal if it needs one.
func (s *Service) Command(command string, terminal bool) string {
	switch {
	case s.Local():
		return strings.TrimSpace("arcade play " + command)
	case terminal && command != "":
		return "ssh -t " + s.Address + " " + command
	}
	return strings.TrimSpace("ssh " + s.Address + " " + command)
}

// Link is the address of a page of the web site, such as "/play"; "" if there is no site.
func (s *Service) Link(path string) string {
	if s.Site == "" {
		return ""
	}
	return s.Site + path
}

// PlayCommand is the line that goes straight into a mode, and in a duel into a room.
func (s *Service) PlayCommand(name, mode, room string) string {
	command := name + " --mode " + mode
	switch {
	case room != "":
		command = mode + " " + name + " --room " + room
	case mode == engine.Classic:
		command = name
	case mode == engine.Daily || mode == engine.Duel:
		command = mode + " " + name
	case mode == engine.Arena && game.With(s.Games, mode)[0].Name == name:
		command = mode
	}
	return s.Command(command, true)
}

// ShareCommand is the line to give a friend for a run: its challenge, or its
// replay if it cannot be challenged or has no score to beat. Today's daily
// cannot be challenged before it is played, so it gets the daily's own line.
func (s *Service) ShareCommand(stored domain.Run) (line string, challenge bool) {
	if !CanBeChallenged(stored) || stored.Score == 0 {
		return s.Command("replay "+stored.ID, true), false
	}
	if stored.Mode == engine.Daily && stored.Day == s.Calendar().Today() {
		return s.PlayCommand(stored.Game, engine.Daily, ""), true
	}
	return s.Command("challenge "+stored.ID, true), true
}
