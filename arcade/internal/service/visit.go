package service

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/players"
)

// Visit is one session. It holds one seat at a time, and finishes it however
// the visit ends. It is safe for concurrent use.
type Visit struct {
	Service *Service
	From    netip.Addr
	Began   time.Time
	// Notice carries announcements and the idle warning.
	Notice feed.Value[Notice]

	account *players.Account
	ctx     context.Context
	end     context.CancelCauseFunc
	closed  func()
	idle    idleClock

	mu   sync.Mutex
	live *LiveGame
}

// Notice is a line for the visitor. The zero value says nothing.
type Notice struct {
	Text string
	At   time.Time
	// Idle marks the idle warning, which the next key withdraws.
	Idle bool
}

// Context ends with the visit.
func (v *Visit) Context() context.Context { return v.ctx }

// Dismissal is why the arcade ended the visit, for the visitor to hear; nil if it has not.
func (v *Visit) Dismissal() error {
	if cause, ok := errors.AsType[domain.Refusal](context.Cause(v.ctx)); ok {
		return cause
	}
	return nil
}

// End ends the visit from outside, without waiting. A nil cause means that the client has gone.
func (v *Visit) End(cause error) { v.end(cause) }

// Close ends the visit and returns once its run is saved.
func (v *Visit) Close() {
	v.end(nil)
	v.closed()
}

func (v *Visit) leave() {
	defer v.Service.dismiss(v)
	// This may be on no session's goroutine, where a panic would end the process.
	defer func() {
		if cause := recover(); cause != nil {
			v.Service.Log.Error("saving a run panicked", "cause", cause)
		}
	}()
	v.idle.stop()
	v.LiveGame().finish()
	// This lets a later visit hear of being overtaken. A shutdown keeps its time for saving runs.
	if v.account.HasScored() && !errors.Is(v.Dismissal(), ErrClosing) {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = v.account.RememberGains(ctx) // failing costs one line of news
	}
}

// LiveGame is the game that the visitor is in, or last was; nil if none.
func (v *Visit) LiveGame() *LiveGame {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.live
}

// Explain turns any error into words for the visitor, and logs an internal one.
func (v *Visit) Explain(err error) string {
	message, refused := domain.Explain(err)
	if !refused && v.ctx.Err() == nil {
		v.Service.Log.Error("a request failed", "player", v.Player().Name, "err", err)
	}
	return message
}
