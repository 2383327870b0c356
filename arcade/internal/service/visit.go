package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/players"
)

// Visit is one session. It holds one seat at a time, and releases it however
// the visit ends. It is safe for concurrent use.
type Visit struct {
	Service *Service
	From    netip.Addr
	Began   time.Time
	// Relayed is set if another node has the connection.
	Relayed bool
	// Notice carries announcements and the idle warning.
	Notice feed.Value[Notice]
	// News fires when the visitor's invitations change, or a run of theirs is challenged.
	News feed.Signal
	// Lag is nil unless a network lies between. It is set before the visit is used.
	Lag *lag.Meter

	account   *players.Account
	ctx       context.Context
	end       context.CancelCauseFunc
	leaveOnce func()
	idle      idleClock
	// away is above 0 while another node serves the session.
	away atomic.Int32

	mu   sync.Mutex
	live *LiveGame
	// endingHeld closes once the held runs that a new game has ended are saved.
	endingHeld <-chan struct{}
	// invitation is the one that the visitor has just made or accepted, until they sit down.
	invitation *Invitation
	challenges liveChallenges
}

// Notice is a line for the visitor. The zero value says nothing.
type Notice struct {
	Text string
	At   time.Time
	// Idle marks the idle warning, which the next key withdraws.
	Idle bool
	// Friendly marks word of an invitation or a challenge. The next key withdraws
	// that too, so that it is never over a game.
	Friendly bool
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
func (v *Visit) End(cause error) { v.end(cmp.Or(cause, errCutOff)) }

// Close ends the visit and returns once its run is saved.
func (v *Visit) Close() {
	v.end(nil)
	v.leaveOnce()
}

func (v *Visit) leave() {
	defer v.Service.release(v)
	// This may be on no session's goroutine, where a panic would end the process.
	defer func() {
		if cause := recover(); cause != nil {
			v.Service.Log.Error("saving a run panicked", "cause", cause)
		}
	}()
	if timer := v.idle.timer.Load(); timer != nil {
		timer.Stop()
	}
	last := v.Release()
	_ = v.awaitEnding(context.Background())
	v.ReportChallenge(last.Run)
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
	if errors.Is(err, ErrClosing) && (v.Relayed || len(v.Service.Nodes.Peers()) > 0) {
		err = errNodeClosing
	}
	message, refused := domain.Explain(err)
	if !refused && v.ctx.Err() == nil {
		v.Service.Log.Error("a request failed", "player", v.Player().Name, "err", err)
	}
	return message
}

// announcementGrace is how long an announcement is safe from being replaced by a friendly notice.
const announcementGrace = 15 * time.Second

// mention puts up a friendly notice, unless the visitor has a more important
// one, or is at a game or a contest. A contest may be on a projector.
func (v *Visit) mention(text string) {
	if v.idle.watching.Load() > 0 {
		return
	}
	if live := v.LiveGame(); live != nil {
		// A rematch may start with no key of theirs.
		if frame := live.seat.Frame(); !frame.Ended || frame.Rematch != game.Gone {
			return
		}
	}
	if shown := v.Notice.Get(); shown.Text == "" || shown.Friendly || !shown.Idle && time.Since(shown.At) >= announcementGrace {
		v.Notice.Set(Notice{Text: text, At: time.Now(), Friendly: true})
	}
}

// idleClock warns a silent visitor and then ends the visit. A key only notes
// the time; the timer works out what that means when it fires.
type idleClock struct {
	lastKey  atomic.Pointer[time.Time]
	watching atomic.Int32
	timer    atomic.Pointer[time.Timer]
}

// Touch notes a key, or a line of input.
func (v *Visit) Touch() {
	v.idle.lastKey.Store(new(time.Now()))
	if notice := v.Notice.Get(); notice.Idle || notice.Friendly {
		v.Notice.Set(Notice{})
	}
}

// checkIdle calls itself again when there may be more to do.
func (v *Visit) checkIdle() {
	timeout := v.Service.IdleTimeout
	warning := min(time.Minute, timeout/3)
	if v.idle.watching.Load() > 0 {
		v.Touch()
	}
	left := timeout - time.Since(*v.idle.lastKey.Load())
	switch {
	case timeout == 0 || v.ctx.Err() != nil:
	case left > warning:
		v.idle.timer.Store(time.AfterFunc(left-warning, v.checkIdle))
	case left > 0:
		text := fmt.Sprintf("Still there? Idle players are disconnected in %d s.", max(1, phrase.Seconds(left)))
		v.Notice.Set(Notice{Text: text, At: time.Now(), Idle: true})
		v.idle.timer.Store(time.AfterFunc(left, v.checkIdle))
	default:
		v.Service.Refused("idle")
		v.End(errIdle)
	}
}
