package service

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/players"
)

// The causes for which the arcade ends a visit.
const (
	ErrClosing = domain.Refusal("the arcade is closing for now; come back soon")
	errFull    = domain.Refusal("the arcade is full; try again in a few minutes")
	errKicked  = domain.Refusal("an admin has disconnected you")
	errIdle    = domain.Refusal("disconnected for being idle; come back any time")
)

// ErrKeptOut matches the refusals that coming again does not change: a ban, or the lack of the right key.
var ErrKeptOut = errors.New("kept out")

type keptOut struct{ error }

func (k keptOut) Unwrap() []error { return []error{k.error, ErrKeptOut} }

// alwaysRoomFor so many sessions keeps an arcade open whose boards alone fill its memory.
const alwaysRoomFor = 16

// Client is one connection. Its visits are all one player, even if that is a guest.
type Client struct {
	service *Service
	account *players.Account
	from    netip.Addr
	relayed bool
}

// Connect finds who a key is, or with "" makes a guest. The address is not
// valid in local play. The caller must Close the client. It may wait.
func (s *Service) Connect(ctx context.Context, fingerprint string, from netip.Addr) *Client {
	return s.clientOf(s.players.Enter(ctx, fingerprint), from)
}

func (s *Service) clientOf(account *players.Account, from netip.Addr) *Client {
	account.Origin = domain.Origin(from)
	return &Client{service: s, account: account, from: from}
}

// Close lets go of the player. A last run can still be saved after it.
func (c *Client) Close() { c.account.Leave() }

// Enter begins a visit, which the caller must Close, or says why not. It may wait.
func (c *Client) Enter() (*Visit, error) {
	s := c.service
	v := &Visit{Service: s, From: c.from, Began: time.Now(), Relayed: c.relayed, account: c.account}
	v.ctx, v.end = context.WithCancelCause(context.Background())
	v.leaveOnce = sync.OnceFunc(v.leave)
	if reason, err := s.admit(v); err != nil {
		v.end(err)
		if reason != "" {
			s.Refused(reason)
		}
		return nil, err
	}
	// A ban that came meanwhile has missed this visit.
	v.endIfKeptOut()
	v.Touch()
	v.checkIdle()
	// The run is saved even if the front is stuck writing to a stalled client.
	context.AfterFunc(v.ctx, v.leaveOnce)
	s.metrics.Sessions.Inc()
	s.PresenceChanged.Notify()
	return v, nil
}

// admit lets an admin into a full arcade. reason is for the metrics.
func (s *Service) admit(v *Visit) (reason string, err error) {
	if reason, err := s.checkAccess(v.account, v.From); reason != "" {
		return reason, keptOut{err}
	} else if err != nil {
		return "", err
	}
	origin := domain.Origin(v.From)
	reached := func(count, limit int) bool { return limit > 0 && count >= limit && !v.IsAdmin() }
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closing.Err() != nil:
		return "", ErrClosing
	case reached(len(s.visits), s.MaxSessions):
		return "max_sessions", errFull
	case reached(len(s.visits), alwaysRoomFor) && !s.memory.Fits():
		s.memoryWarning.Do(s.warnOfMemory)
		return "memory", errFull
	case reached(s.byOrigin[origin], s.MaxPerIP):
		return "address_sessions", domain.Refusef("too many sessions from your address (the most is %d); close one and try again", s.MaxPerIP)
	}
	s.visits[v] = struct{}{}
	s.byOrigin[origin]++
	s.unsaved.Add(1)
	s.memory.Entered()
	return "", nil
}

// warnOfMemory needs mu, and so leaves the writing to another goroutine.
func (s *Service) warnOfMemory() {
	needed, limit := s.memory.MiB()
	go s.Log.Warn("refusing newcomers for lack of memory; raise the container's limit or GOMEMLIMIT, or use a larger machine",
		"sessions", len(s.visits), "needed_mib", needed, "limit_mib", limit)
}

// release undoes admit.
func (s *Service) release(v *Visit) {
	defer s.unsaved.Done()
	origin := domain.Origin(v.From)
	s.mu.Lock()
	delete(s.visits, v)
	if s.byOrigin[origin]--; s.byOrigin[origin] == 0 {
		delete(s.byOrigin, origin)
	}
	s.mu.Unlock()
	s.memory.Left()
	s.metrics.Sessions.Dec()
	s.PresenceChanged.Notify()
}

// LogLeaving logs only those who played: any scanner can connect and try a command.
func (v *Visit) LogLeaving() {
	if v.LiveGame() == nil {
		v.Service.Count("visits_without_play")
		return
	}
	v.Service.Log.Info("a player left", "player", v.Player().Name,
		"from", v.From.String(), "stayed", time.Since(v.Began).Round(time.Second).String())
}

// Panicked logs what a front has recovered from, and returns the words for its client.
func (s *Service) Panicked(cause any) (apology string) {
	s.Log.Error("a session panicked", "cause", names.Printable(fmt.Sprint(cause)), "stack", string(debug.Stack()))
	return "something went wrong on our side, and has been logged; please connect again"
}

// Visitors counts the open visits, on all nodes.
func (s *Service) Visitors() int {
	return s.visitorsHere() + s.remote.Load().sessions
}

func (s *Service) visitorsHere() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return max(0, len(s.visits)-int(s.away.Load()))
}

func (s *Service) allVisits() []*Visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.visits))
}

const summariseEvery = 10 * time.Minute

// logSummary sums up in one log line what scanners would fill the log with.
type logSummary struct {
	log *log.Logger

	mu     sync.Mutex
	counts map[string]int
	timer  *time.Timer
}

// Refused counts something that was turned away or dropped, under one of the arcade's own words.
func (s *Service) Refused(reason string) {
	s.metrics.Refused(reason)
	s.Count(reason)
}

// Count notes something for the log's next summary.
func (s *Service) Count(what string) {
	l := &s.logSummary
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.counts == nil {
		l.counts = map[string]int{}
		l.timer = time.AfterFunc(summariseEvery, l.flush)
	}
	l.counts[what]++
}

func (l *logSummary) flush() {
	l.mu.Lock()
	counts := l.counts
	l.counts = nil
	if counts != nil {
		l.timer.Stop()
	}
	l.mu.Unlock()

	var fields []any
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		fields = append(fields, what, counts[what])
	}
	if fields != nil {
		l.log.Info("passers-by and refusals", fields...)
	}
}
