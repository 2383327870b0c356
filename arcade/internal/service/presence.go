package service

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/run"
)

// presenceGap joins the changes of a busy arcade into one repaint of each lobby.
const presenceGap = 2 * time.Second

// presence is the games in play on this node.
type presence struct {
	// stale is set from games' ticks, which must not wait for whoever is listing.
	stale atomic.Bool

	mu       sync.Mutex
	games    map[*LiveGame]struct{}
	listings []Listing
	// playingHere is how many games on this node are in play, in contests too.
	playingHere int
	// places has the visit that occupies each place in a contest.
	places map[domain.EntrantID]*Visit
}

// LiveGame is a game in play, as others can find and watch it.
type LiveGame struct {
	game.Terms
	// Audience fires when a watcher comes or goes, or the player turns them away.
	Audience feed.Signal

	calendar func() domain.Calendar
	// A game on another node has these two, and no seat or account.
	node     domain.Node
	reported atomic.Pointer[domain.Player]

	seat    run.Seat
	account *players.Account
	unlist  func()
	// listed ends with unlist.
	listed   context.Context
	watchers atomic.Int64
	score    atomic.Int64
	playing  atomic.Bool

	toldOfLostPlace atomic.Bool
}

// Player is read afresh, so that a rename shows at once.
func (g *LiveGame) Player() domain.Player {
	if g.seat == nil {
		return *g.reported.Load()
	}
	return g.account.Player()
}

// Name is the player's, or in a contest their nickname.
func (g *LiveGame) Name() string { return cmp.Or(g.Nickname, g.Player().Name) }

// Watchers counts those who are watching.
func (g *LiveGame) Watchers() int { return int(g.watchers.Load()) }

// Private reports whether the player turns watchers away.
func (g *LiveGame) Private() bool { return g.Player().Settings.Private }

// OpenToAll reports whether anybody may watch, whatever they have played today.
func (g *LiveGame) OpenToAll() bool {
	return !g.Private() && !g.InContest() && !players.InPlay(g.calendar(), g.Day)
}

// Ended reports whether the game will have no more moves.
func (g *LiveGame) Ended() bool { return g.seat != nil && g.seat.Frame().Ended }

// list shows a seat among the listings whenever its game is in play.
func (s *Service) list(seat run.Seat, account *players.Account) *LiveGame {
	g, p := &LiveGame{Terms: seat.Terms(), calendar: s.Calendar, seat: seat, account: account}, &s.presence
	g.Audience.Gap = presenceGap / 4
	changed := func() {
		p.stale.Store(true)
		s.PresenceChanged.Notify()
	}
	follow := func() {
		frame := seat.Frame()
		playing, score := frame.View != nil && !frame.Ended, int64(frame.Score)
		if wasPlaying, oldScore := g.playing.Swap(playing), g.score.Swap(score); wasPlaying != playing || oldScore != score && !g.InContest() {
			changed()
		}
	}
	p.mu.Lock()
	p.games[g] = struct{}{}
	p.mu.Unlock()
	stop := seat.Changed().Listen(follow)
	follow()
	listed, unlisted := context.WithCancel(context.Background())
	g.listed, g.unlist = listed, sync.OnceFunc(func() {
		stop()
		unlisted()
		p.mu.Lock()
		delete(p.games, g)
		p.mu.Unlock()
		changed()
	})
	return g
}

// Listing is a line in the list of who is playing.
type Listing struct {
	*LiveGame
	Score  int
	player domain.PlayerID
}

// Listings is who is playing on all nodes, the highest score first, but for contests. It is made once for
// each change and shared, so callers must not alter it.
func (s *Service) Listings() []Listing {
	p := &s.presence
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stale.Swap(false) {
		return p.listings
	}
	p.listings, p.playingHere = make([]Listing, 0, len(p.games)), 0
	for g := range p.games {
		if !g.playing.Load() {
			continue
		}
		if p.playingHere++; !g.InContest() {
			p.listings = append(p.listings, Listing{g, int(g.score.Load()), g.Player().ID})
		}
	}
	p.listings = append(p.listings, s.remote.Load().listings...)
	slices.SortFunc(p.listings, func(a, b Listing) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.player, b.player))
	})
	return p.listings
}

// Waiting counts the players who want a quick match of a game.
func (s *Service) Waiting(name string) int {
	return s.runs.Waiting(name) + s.remote.Load().waiting[name]
}

// Here counts the sessions that this node serves, and those of them that are in a game.
func (s *Service) Here() (sessions, playing int) {
	sessions = s.visitorsHere()
	s.Listings()
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	return sessions, s.presence.playingHere
}

// Playing counts those in a game on all nodes, even if the Listings leave some out.
func (s *Service) Playing() int {
	_, here := s.Here()
	return here + s.remote.Load().playing
}

// NobodyListed says why the Listings are empty.
func (s *Service) NobodyListed() string {
	if s.Playing() > 0 {
		return "Everyone who is playing is in a contest."
	}
	return "Nobody is playing right now."
}

// inContests lists the games in play on this node that are in a contest.
func (s *Service) inContests() []*LiveGame {
	p := &s.presence
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Keys(p.games)), func(g *LiveGame) bool { return !g.InContest() || !g.playing.Load() })
}
