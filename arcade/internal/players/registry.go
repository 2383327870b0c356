// Package players knows who a key is, what they may do, and how their runs
// reach the boards. The store is the truth; the Registry keeps
// the leaderboard, the bans and every open account in step with it, on this
// node and on others. It knows no SQL, no SSH, no screen and no game's rules.
//
// An error that a player may read is a domain.Refusal. Any other is internal.
package players

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/log/v2"
	"golang.org/x/time/rate"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/leaderboard"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
)

// Options configure a Registry. The zero value works.
type Options struct {
	Log          *log.Logger
	Blocklist    names.Blocklist
	NoRateLimits bool
	// Sole says that no other process serves this database, so that any run
	// still in play at the start was cut short by a crash.
	Sole bool
	// Patience is how long Open waits for the boards, which then load meanwhile; 0 is for ever.
	Patience time.Duration
	// KeepGuests is how long a guest is kept after their last run; 0 is for ever.
	KeepGuests time.Duration
	// OnSave hears how each Save went. It is called concurrently.
	OnSave func(took time.Duration, err error)
}

// Registry is safe for concurrent use.
type Registry struct {
	// BansChanged is notified once a ban, made or lifted on any node, is in force here.
	BansChanged feed.Signal
	// KeysChanged is notified when a key may have joined or left a player, on any node.
	KeysChanged feed.Signal
	// Record is the latest all-time record that a run saved by this node has set.
	Record feed.Value[domain.Record]
	// Bulletin is what admins have posted. Change it with Post, never with Set.
	Bulletin feed.Value[domain.Bulletin]

	store   *store.Store
	options Options
	secret  []byte

	boards    *leaderboard.Leaderboard
	roster    roster
	bans      atomic.Pointer[banList]
	blocklist atomic.Pointer[names.Blocklist]
	health    health
	backlog   backlog
	holds     holds
	contests  contests
	tables    leagueTables

	countWaiting rate.Sometimes
	crowded      atomic.Bool

	runs         *limiter[domain.PlayerID]
	renames      *limiter[domain.PlayerID]
	links        *limiter[domain.PlayerID]
	wrongCodes   *limiter[netip.Prefix]
	addressRuns  *limiter[netip.Prefix]
	addressBytes *limiter[netip.Prefix]
	// These are for contests and leagues.
	wrongGroupCodes, addressContests, addressLeagues *limiter[netip.Prefix]
	leagueChanges                                    *limiter[string]
	addressLeagueChanges                             *limiter[netip.Prefix]
	usedCodes                                        *limiter[usedCode]

	inbox inbox
	// lastStamp belongs to the writer.
	lastStamp time.Time

	life          context.Context
	end           context.CancelFunc
	ended         chan struct{}
	loading       sync.WaitGroup
	stopFollowing func()
}

// Open loads the boards and bans from a store.
func Open(ctx context.Context, s *store.Store, options Options) (*Registry, error) {
	if options.Log == nil {
		options.Log = log.New(io.Discard)
	}
	r := &Registry{
		store:    s,
		options:  options,
		boards:   leaderboard.New(),
		roster:   roster{members: map[string]*member{}},
		holds:    holds{byID: map[string]heldHere{}},
		contests: contests{node: rand.Text(), live: map[string]*LiveContest{}},
		backlog:  backlog{ended: map[string]bool{}},
		inbox:    inbox{wake: make(chan struct{}, 1), steps: make(chan func())},
		ended:    make(chan struct{}),

		countWaiting: rate.Sometimes{Interval: time.Second},
	}
	r.SetBlocklist(options.Blocklist)
	if !options.NoRateLimits {
		r.runs = newLimiter[domain.PlayerID](runsAMinute, time.Minute)
		r.renames = newLimiter[domain.PlayerID](renamesAnHour, time.Hour)
		r.links = newLimiter[domain.PlayerID](linksAnHour, time.Hour)
		r.wrongCodes = newLimiter[netip.Prefix](wrongCodesAMinute, time.Minute)
		r.addressRuns = newLimiter[netip.Prefix](addressRunsAMinute, time.Minute)
		r.addressBytes = newLimiter[netip.Prefix](addressBytesAnHour, time.Hour)
		r.wrongGroupCodes = newLimiter[netip.Prefix](wrongGroupCodesAMinute, time.Minute)
		r.usedCodes = newLimiter[usedCode](1, 24*time.Hour)
		r.addressContests = newLimiter[netip.Prefix](addressContestsADay, 24*time.Hour)
		r.leagueChanges = newLimiter[string](leagueChangesAnHour, time.Hour)
		r.addressLeagueChanges = newLimiter[netip.Prefix](addressLeagueChangesAnHour, time.Hour)
		r.addressLeagues = newLimiter[netip.Prefix](addressLeaguesADay, 24*time.Hour)
	}
	// Listening comes before loading, so that nothing falls between them.
	var err error
	if r.stopFollowing, err = s.Follow(ctx, r.inbox.hear); err != nil {
		return nil, err
	}
	if err = r.catchUp(ctx, store.Change{Bans: true, Bulletin: true}); err == nil {
		r.secret, err = s.Secret(ctx)
	}
	if err == nil {
		err = s.LoadCalendar(ctx)
	}
	if err != nil {
		r.stopFollowing()
		return nil, cannotLoad(err)
	}
	r.life, r.end = context.WithCancel(context.WithoutCancel(ctx))
	go r.work()
	if options.Sole {
		r.recoverFromCrash(ctx)
	}
	if err := r.startLoading(ctx); err != nil {
		r.Close()
		return nil, cannotLoad(err)
	}
	r.liftLapsedBans()
	if options.KeepGuests > 0 {
		go r.keepClearingGuests()
	}
	r.watchDate(r.Calendar().Today())
	return r, nil
}

// Close stops the registry; writes that have not returned fail. The store stays open.
func (r *Registry) Close() {
	r.end()
	r.stopFollowing()
	<-r.ended
	r.loading.Wait()
	r.writeBacklogAtClose()
	r.leaveContestsAtClose()
}

// Calendar says when days and weeks begin.
func (r *Registry) Calendar() domain.Calendar { return r.store.Calendar() }

// Boards is for reading.
func (r *Registry) Boards() *leaderboard.Leaderboard { return r.boards }

// recoverFromCrash may fail, as may tidy: games go on when the disk is full.
func (r *Registry) recoverFromCrash(ctx context.Context) {
	err := r.write(ctx, func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		return cmp.Or(holdAfterCrash(ctx, tx), tx.ReturnAllClaims(ctx), tx.VacateNode(ctx, ""))
	})
	if err != nil {
		r.options.Log.Warn("cannot hold the runs that a crash may have cut short", "err", err)
	}
}

func (r *Registry) tidy() {
	var doubtful bool
	err := r.submit(r.life, job{alone: true, edit: func(ctx context.Context, tx *store.Tx, change *store.Change) (err error) {
		// Nothing is deleted on the word of a clock that has jumped.
		if doubtful, err = noteDate(ctx, tx, change); err != nil || doubtful {
			return err
		}
		return cmp.Or(tx.Prune(ctx, time.Now().Add(-claimLife)), tx.PruneContests(ctx, time.Now().Add(-contestKeep)))
	}})
	if err != nil && r.life.Err() == nil {
		r.options.Log.Warn("cannot clear out old records", "err", err)
	}
	if err == nil && !doubtful {
		r.settleAllLeagues()
	}
}

// digest is a hash that only this arcade can compute.
func (r *Registry) digest(parts ...string) [sha256.Size]byte {
	mac := hmac.New(sha256.New, r.secret)
	for _, part := range parts {
		fmt.Fprintf(mac, "%d:%s", len(part), part)
	}
	return [sha256.Size]byte(mac.Sum(nil))
}
