package live

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/players"
)

// Show is a game in play, as others can find and watch it.
type Show struct {
	Account *players.Account
	Game    play.Game
	Mode    string
	// Day is set when the seed is a daily's.
	Day domain.Day
	// Frames carries what watchers may see.
	Frames *feed.Value[play.Frame]
	// Progress fires at least when the score changes and when the game starts or ends.
	Progress *feed.Signal
	// Audience fires when a watcher comes or goes, or the player turns them away.
	Audience feed.Signal

	watchers atomic.Int64
	score    atomic.Int64
	playing  atomic.Bool
}

// Watchers counts those who are watching.
func (s *Show) Watchers() int { return int(s.watchers.Load()) }

// Private reports whether the player turns watchers away.
func (s *Show) Private() bool { return s.Account.Player().Settings.Private }

// Watch counts a watcher in, until leave is called.
func (s *Show) Watch() (leave func()) {
	s.watchers.Add(1)
	s.Audience.Notify()
	return sync.OnceFunc(func() {
		s.watchers.Add(-1)
		s.Audience.Notify()
	})
}

// Listing is a line in the list of who is playing.
type Listing struct {
	Player domain.PlayerID
	Score  int
	Show   *Show
}

// Name is read afresh, so that a rename shows at once.
func (l Listing) Name() string { return l.Show.Account.Player().Name }

// Open lists a show whenever its game is in play, until takeDown is called.
func (f *Floor) Open(show *Show) (takeDown func()) {
	show.Audience.Gap = presenceGap / 4
	follow := func() {
		frame := show.Frames.Get()
		playing, score := frame.View != nil && !frame.Ended, int64(frame.Score)
		wasPlaying, oldScore := show.playing.Swap(playing), show.score.Swap(score)
		if wasPlaying != playing || oldScore != score {
			f.relist()
		}
	}
	f.showsMu.Lock()
	f.shows[show] = struct{}{}
	f.showsMu.Unlock()
	stop := show.Progress.Listen(follow)
	follow()
	return func() {
		stop()
		f.showsMu.Lock()
		delete(f.shows, show)
		f.showsMu.Unlock()
		f.relist()
	}
}

// relist runs on games' ticks, so it does not wait for whoever is listing.
func (f *Floor) relist() {
	f.stale.Store(true)
	f.Changed.Notify()
}

// Listings is who is playing, the highest score first. It is made once for
// each change and shared, so callers must not alter it.
func (f *Floor) Listings() []Listing {
	f.showsMu.Lock()
	defer f.showsMu.Unlock()
	if !f.stale.Swap(false) {
		return f.listing
	}
	listings := make([]Listing, 0, len(f.shows))
	for show := range f.shows {
		if show.playing.Load() {
			listings = append(listings, Listing{Player: show.Account.Player().ID, Score: int(show.score.Load()), Show: show})
		}
	}
	slices.SortFunc(listings, func(a, b Listing) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Player, b.Player))
	})
	f.listing = listings
	return listings
}
