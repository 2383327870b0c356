package hall

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/players"
)

// Causes for which the arcade ends a visit; so is play.ErrClosing.
const (
	ErrBanned = domain.Refusal("you are banned from this arcade")
	ErrKicked = domain.Refusal("an admin has disconnected you")
	ErrIdle   = domain.Refusal("disconnected for being idle; come back any time")
)

// Visit is one session in the hall. It is safe for concurrent use.
type Visit struct {
	Hall    *Hall
	Account *players.Account
	// From is the client's address; it is not valid in local play.
	From  netip.Addr
	Began time.Time
	// Notice carries announcements and the idle warning.
	Notice feed.Value[Notice]

	ctx     context.Context
	end     context.CancelCauseFunc
	idle    idleClock
	settled func()

	mu     sync.Mutex
	show   *live.Show
	vacate func()
}

// Notice is a line for the visitor. The zero value says nothing.
type Notice struct {
	Text string
	At   time.Time
	// Idle marks the idle warning, which the next key withdraws.
	Idle bool
}

// Enter begins a visit, which the caller must Close.
func (h *Hall) Enter(account *players.Account, from netip.Addr) (*Visit, error) {
	v := &Visit{Hall: h, Account: account, From: from, Began: time.Now()}
	v.ctx, v.end = context.WithCancelCause(context.Background())
	v.settled = sync.OnceFunc(v.settle)
	if err := h.admit(v); err != nil {
		v.end(err)
		return nil, err
	}
	v.idle.start(v)
	// The run is saved even if the front is stuck writing to a stalled client.
	context.AfterFunc(v.ctx, v.settled)
	h.Metrics.Sessions.Inc()
	h.Floor.Changed.Notify()
	return v, nil
}

func (h *Hall) admit(v *Visit) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.closed:
		return play.ErrClosing
	case v.banned():
		h.Metrics.Refused("banned")
		return ErrBanned
	}
	h.visits[v] = struct{}{}
	h.leaving.Add(1)
	return nil
}

// Context ends with the visit. If the arcade ended it, the cause is a
// domain.Refusal for the visitor to hear.
func (v *Visit) Context() context.Context { return v.ctx }

// End ends the visit from outside, without waiting. A nil cause means that the client has gone.
func (v *Visit) End(cause error) { v.end(cause) }

// Close ends the visit and returns once its run is saved.
func (v *Visit) Close() {
	v.end(nil)
	v.settled()
}

func (v *Visit) settle() {
	h := v.Hall
	defer h.leaving.Done()
	defer func() {
		h.mu.Lock()
		delete(h.visits, v)
		h.mu.Unlock()
		h.Metrics.Sessions.Dec()
		h.Floor.Changed.Notify()
	}()
	// This may be on no session's goroutine, where a panic would end the process.
	defer func() {
		if cause := recover(); cause != nil {
			h.Log.Error("saving a run panicked", "cause", cause)
		}
	}()
	v.idle.stop()
	v.mu.Lock()
	vacate := v.vacate
	v.mu.Unlock()
	if vacate != nil {
		vacate()
		v.rememberGains()
	}
}

// rememberGains is what lets a later visit hear of being overtaken. At a
// shutdown the time is kept for saving runs.
func (v *Visit) rememberGains() {
	if !v.Account.HasScored() || errors.Is(context.Cause(v.ctx), play.ErrClosing) {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = v.Account.RememberGains(ctx) // failing costs one line of news
}

// Admin reports whether the key in use may give admin commands.
func (v *Visit) Admin() bool { return v.Hall.IsAdmin(v.Account.Fingerprint()) }

// banned spares admins, so that a ban can always be lifted.
func (v *Visit) banned() bool {
	return !v.Admin() && (v.Account.Banned() || v.From.IsValid() && v.Hall.Club.AddressBanned(v.From))
}

// Origin is the range of addresses that counts as this visitor's.
func (v *Visit) Origin() netip.Prefix { return Origin(v.From) }

// Origin is the unit of every limit on an address: one IPv4 address, or an IPv6 /64.
func Origin(address netip.Addr) netip.Prefix {
	address = address.Unmap().WithZone("")
	origin, _ := address.Prefix(min(address.BitLen(), 64))
	return origin
}

// Show is the game that the visitor is in, or last was; nil if none.
func (v *Visit) Show() *live.Show {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.show
}

func (v *Visit) tell(text string, idle bool) {
	v.Notice.Set(Notice{Text: text, At: time.Now(), Idle: idle})
}

// sit takes a seat through take, after giving up the last one. It holds the
// visit open meanwhile, so that no seat can be taken and never saved.
func (v *Visit) sit(take func() (play.Seat, *live.Show, error)) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.vacate != nil {
		v.vacate()
		v.vacate = nil
	}
	if err := context.Cause(v.ctx); err != nil {
		return err
	}
	if err := v.Account.AllowRun(); err != nil {
		v.Hall.Metrics.Refused("run_rate")
		return err
	}
	seat, show, err := take()
	if err != nil {
		return err
	}
	show.Account = v.Account
	takeDown := v.Hall.Floor.Open(show)
	v.show = show
	v.vacate = func() {
		defer takeDown()
		seat.Finish()
	}
	return nil
}

// Explain turns any error into words for the visitor, and logs an internal one.
func (v *Visit) Explain(err error) string {
	message, refused := domain.Explain(err)
	if !refused && v.ctx.Err() == nil {
		v.Hall.Log.Error("a request failed", "player", v.Account.Player().Name, "err", err)
	}
	return message
}
