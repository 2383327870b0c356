package run

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// solo is a run with one player.
type solo struct {
	seat
	changed feed.Signal
	setup   engine.Setup
	claim   *players.Claim
	began   time.Time

	mu    sync.Mutex
	state engine.Game
	moves engine.Log
	frame game.Frame
	ghost *game.Tape
	// timer serves timeouts, the ghost's moves and maxDuration.
	timer *time.Timer
	pace  pace
	// steering is nil unless the run moves by ticks; see solo_ticks.go.
	steering game.Steering
	// askingToQuit is set during a pause that will count only if the run goes on.
	askingToQuit bool
}

// Solo begins a run with its clock running; ghost is nil outside a challenge.
// If the terms say so, it first claims today's attempt, and takes its seed from
// that. ctx covers only the start: the run outlives it.
func (m *Manager) Solo(ctx context.Context, player Player, terms game.Terms, setup engine.Setup, ghost *game.Tape) (_ Seat, err error) {
	r := &solo{seat: seat{Player: player, manager: m, terms: terms}, setup: setup, ghost: ghost}
	if terms.Attempt {
		if r.claim, err = player.Account.ClaimDaily(ctx, terms.Game.Name); err != nil {
			return nil, err
		}
		r.terms.Day, r.setup.Seed = r.claim.Day, r.claim.Seed
	}
	r.state, err = terms.Game.New(r.setup)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		if terms.Attempt {
			r.returnDaily(r.claim) // the player has seen nothing of it
		}
		return nil, err
	}
	r.began, r.finish = time.Now(), sync.OnceValue(r.endAndSave)
	r.frame = game.Frame{View: r.state.View(), At: r.began, Names: []string{player.Account.Player().Name}, PausesLeft: freePauses}
	if r.ticked() && player.Front == game.FullScreen {
		r.steering, r.frame.Phase = terms.Game.Steering(), game.Ready
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.timer = time.AfterFunc(maxDuration, r.wake)
	r.publish()
	return r, nil
}

func (r *solo) Changed() *feed.Signal { return &r.changed }

func (r *solo) ticked() bool { return r.terms.Game.Pacing == game.Ticked }

func (r *solo) Send(in game.Input) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.frame.Ended {
		return engine.ErrOver
	}
	// An answer that arrived after the clock ran out meets the timeout first.
	r.expire(in.At)
	switch {
	case in.Action == game.Draft:
		r.frame.Typed = in.Text
	case r.steering != nil:
		r.steer(in)
	case in.Action == game.Move && r.frame.Phase == game.Running:
		if err := r.move(in); err != nil {
			return err
		}
	case in.Action == game.Continue && r.frame.Phase == game.Lingering:
		r.frame.Phase, r.frame.View, r.frame.At = game.Running, r.state.View(), time.Now()
	default:
		return nil
	}
	r.publish()
	return nil
}

func (r *solo) move(in game.Input) error {
	if r.ticked() {
		return r.apply(engine.Move{Wait: r.state.Clock(), Text: in.Text})
	}
	move := engine.Move{Wait: r.waited(in.At).Truncate(time.Millisecond), Text: in.Text}
	if err := r.apply(move); err != nil {
		return err
	}
	if r.terms.Game.Pacing == game.Puzzle {
		r.pace.note(move.Wait, strings.TrimSpace(in.Text) != "")
	}
	return nil
}

func (r *solo) expire(now time.Time) {
	if due := r.frame.Due; r.frame.Phase == game.Running && !due.IsZero() && !now.Before(due) {
		move := engine.Move{Kind: engine.Timeout, Wait: r.state.Clock()}
		r.pace.note(move.Wait, false)
		r.applyOwn(move)
		r.publish()
	}
}

// applyOwn makes a move of the clock's. A game that refuses one cannot go on.
func (r *solo) applyOwn(move engine.Move) {
	if err := r.apply(move); err != nil {
		r.manager.log.Error("a game refused its own clock", "game", r.setup.Game, "err", err)
		r.frame.Ended = true
	}
}

func (r *solo) apply(move engine.Move) error {
	if r.frame.Ended {
		return engine.ErrOver
	}
	if err := r.state.Apply(move); err != nil {
		return err
	}
	r.moves.Append(move)
	def, frame := r.terms.Game, &r.frame
	frame.View, frame.Phase, frame.At = r.state.View(), game.Running, time.Now()
	frame.Ended = frame.View.Standing().Over || r.moves.Elapsed() >= maxDuration || r.moves.Size() >= maxRecording
	switch {
	case r.ghost == nil:
	case r.steering != nil || def.Pacing == game.Reflex:
		r.ghost.Step()
	default:
		r.ghost.CatchUp(r.moves.Elapsed())
	}
	if def.Linger != nil && r.Front == game.FullScreen && !frame.Ended {
		if standIn, dwell := def.Linger(frame.View); dwell {
			frame.View, frame.Phase = standIn, game.Lingering
		}
	}
	return nil
}

// waited is how long the clock has run since the last move.
func (r *solo) waited(now time.Time) time.Duration {
	if r.frame.Phase != game.Running || r.frame.Ended {
		return 0
	}
	return max(0, now.Sub(r.frame.At))
}

func (r *solo) wake() {
	defer r.changed.Notify()
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.manager.recoverWith(r.finishSoon)
	if now := time.Now(); !r.frame.Ended {
		r.expire(now.Add(-inputGrace))
		r.frame.Ended = r.frame.Ended || now.Sub(r.began) >= maxDuration
		r.publish()
	}
}

// publish shows the frame, sets the timer for what comes next, and has a run
// that has ended saved.
func (r *solo) publish() {
	frame := &r.frame
	if frame.Ended {
		frame.Due, frame.Tick = time.Time{}, time.Time{}
		r.finishSoon()
	} else if !r.ticked() {
		r.setTimer()
	}
	if r.ghost != nil {
		frame.Ghost = &game.Ghost{Run: &r.ghost.Run, View: r.ghost.View(), Ended: r.ghost.Ended()}
	}
	before := frame.Score
	frame.Score = frame.View.Standing().Score
	if r.frames.Set(*frame); frame.Score != before || frame.Ended {
		r.changed.Notify()
	}
}

func (r *solo) setTimer() {
	now, running := time.Now(), r.frame.Phase == game.Running
	next := r.began.Add(maxDuration)
	r.frame.Due = time.Time{}
	if clock := r.state.Clock(); clock > 0 && running {
		r.frame.Due = r.frame.At.Add(clock)
		next = game.Earliest(next, r.frame.Due.Add(inputGrace))
	}
	if r.ghost != nil && r.terms.Game.Pacing == game.Puzzle {
		elapsed := r.moves.Elapsed() + r.waited(now)
		r.ghost.CatchUp(elapsed)
		if wait, more := r.ghost.Next(); more && running {
			next = game.Earliest(next, now.Add(r.ghost.Elapsed()+wait-elapsed))
		}
	}
	r.timer.Reset(next.Sub(now))
}
