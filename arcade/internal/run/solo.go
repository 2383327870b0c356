package run

import (
	"cmp"
	"context"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// solo is a run with one player.
type solo struct {
	seat
	changed feed.Signal
	public  feed.Value[game.Frame]
	setup   engine.Setup
	claim   *players.Claim
	// hold is nil unless the player could come back to the run; see solo_hold.go.
	hold *players.Hold
	// entry is nil outside a contest, and for a held run that is only being saved; see contest.go.
	entry *players.Entry
	// began dates a daily, and program is set if one played an earlier part of the run.
	began   time.Time
	program bool

	mu sync.Mutex
	// state is the game after its final moves, and final is its view.
	state engine.Game
	final engine.View
	moves engine.Log
	frame game.Frame
	link  lag.Status
	ghost *game.Tape
	// ahead is nil unless the run moves by ticks; see solo_ticks.go.
	ahead    *prediction
	audience audience
	// corrected is when a late turn last changed the prediction.
	corrected time.Time
	// timer serves the game's clock, the ghost's moves and the deadline; see solo_clock.go.
	timer    *time.Timer
	deadline time.Time
	// timedOut is when the clock last ran out, until the client is known to have seen that.
	timedOut time.Time
	frozen   frozen
	unwatch  func()
	// banked is how long the clock had run since the last move, when it stopped.
	banked time.Duration
	// countsIfResumed and blindSince describe a pause; see solo_pause.go.
	countsIfResumed bool
	blindSince      time.Time
	checkpoints     checkpoints
	parting         parting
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
	if player.CanReturn && (player.Front == game.FullScreen || player.Front == game.Plain && terms.Attempt) {
		r.hold = player.Account.NewHold(r.claim)
		r.terms.Held = r.hold.ID()
	}
	r.begin()
	return r, nil
}

// begin starts a run that has a state and no moves.
func (r *solo) begin() {
	r.began, r.final = time.Now(), r.state.View()
	r.frame = game.Frame{View: r.final, At: r.began, PausesLeft: freePauses}
	if r.ticked() && r.Front == game.FullScreen {
		r.ahead, r.frame.Phase = newPrediction(r.terms.Game, r.state), game.Ready
	}
	r.start(maxDuration)
}

// inDailyOrContest reports whether losing moves to a crash would give the player a second look at them.
func (r *solo) inDailyOrContest() bool { return r.claim != nil || r.terms.InContest() }

// start sets a new or a resumed run going, for at most some time.
func (r *solo) start(left time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	r.finish, r.frame.Names = sync.OnceValue(r.endAndSave), []string{r.Account.Player().Name}
	if r.deadline = now.Add(left); r.claim != nil {
		r.deadline = game.Earliest(r.deadline, players.LastMoment(r.Account.Calendar(), r.claim.Day))
	}
	r.link, r.timer = r.Lag.Sample(now, sampleEvery), time.AfterFunc(r.deadline.Sub(now), r.wake)
	r.frozen, r.unwatch = r.manager.freezes.watch(func() {
		if !r.ticked() {
			r.timer.Reset(0)
		}
	})
	if r.entry != nil {
		r.enterContest()
	}
	if r.hold != nil {
		r.hold.OnRequest(r.handOver)
	}
	if r.begun() {
		r.checkpoint()
	}
	r.publish()
}

func (r *solo) Changed() *feed.Signal           { return &r.changed }
func (r *solo) Public() *feed.Value[game.Frame] { return &r.public }

func (r *solo) ticked() bool { return r.terms.Game.Pacing == game.Ticked }

func (r *solo) Send(in game.Input) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.frame.Ended {
		return engine.ErrOver
	}
	now := time.Now()
	r.link = r.sample(in, now)
	if r.ahead != nil {
		r.settle(now)
	} else {
		// An answer that arrived after the clock ran out meets the timeout first.
		r.runClock(in.At)
	}
	wasPaused := r.frame.Phase == game.Paused && !r.frame.Ended
	if wasPaused && !r.unpause(in, now) {
		r.publish()
		return nil
	}
	switch {
	case r.frame.Ended:
		r.publish()
		return engine.ErrOver
	case in.Action == game.Draft:
		r.frame.Typed = in.Text
	case r.ahead != nil:
		r.steer(in, now)
	case in.Action == game.Move && r.frame.Phase == game.Running:
		if err := r.move(in); err != nil {
			if wasPaused {
				r.publish()
			}
			return err
		}
	case in.Action == game.Continue && r.frame.Phase == game.Lingering:
		r.startClock(now)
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
	return r.apply(engine.Move{Wait: r.waited(in.At.Add(-r.allowance())).Truncate(time.Millisecond), Text: in.Text})
}

// refusedOwn ends a game that has refused a move of its own clock's.
func (r *solo) refusedOwn(err error) {
	if err != nil {
		r.manager.log.Error("a game refused its own clock", "game", r.setup.Game, "err", err)
		r.frame.Ended = true
	}
}

// record makes a final move. after is the view that it leads to, or nil if that is not yet known.
func (r *solo) record(move engine.Move, after engine.View) error {
	if err := r.state.Apply(move); err != nil {
		return err
	}
	r.moves.Append(r.terms.Game.Recorded(move))
	before := r.final
	if r.final = after; after == nil {
		r.final = r.state.View()
	}
	if r.entry != nil && r.final.Standing().Score > before.Standing().Score {
		r.offerScore()
	}
	r.frame.Ended = r.final.Standing().Over || r.moves.Elapsed() >= maxDuration || r.moves.Size() >= maxRecording
	r.checkpointMove()
	return nil
}

// apply records a move and shows it.
func (r *solo) apply(move engine.Move) error {
	if err := r.record(move, nil); err != nil {
		return err
	}
	def, frame := r.terms.Game, &r.frame
	frame.View, frame.Phase, frame.At, r.timedOut = r.final, game.Running, time.Now(), time.Time{}
	frame.ClockLeft, frame.TimedOutAway = 0, false
	r.placeGhost()
	if def.Linger != nil && r.Front == game.FullScreen && !frame.Ended {
		if standIn, dwell := def.Linger(frame.View); dwell {
			frame.View, frame.Phase = standIn, game.Lingering
		}
	}
	return nil
}

// placeGhost brings any ghost level with the final moves.
func (r *solo) placeGhost() {
	switch {
	case r.ghost == nil:
	case r.ahead != nil || r.terms.Game.Pacing == game.Reflex:
		r.ghost.Seek(r.moves.Len())
	default:
		r.ghost.CatchUp(r.moves.Elapsed())
	}
}

func (r *solo) ghostNow() *game.Ghost {
	if r.ghost == nil {
		return nil
	}
	return &game.Ghost{Run: &r.ghost.Run, View: r.ghost.View(), Ended: r.ghost.Ended()}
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
	before := frame.Score
	frame.Score, frame.Ghost = r.final.Standing().Score, r.ghostNow()
	if !r.predicting() || r.public.Heard() {
		r.public.Set(r.publicFrame())
	}
	r.frames.Set(*frame)
	if frame.Score != before || frame.Ended {
		r.changed.Notify()
	}
}
