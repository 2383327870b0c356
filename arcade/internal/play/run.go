package play

import (
	"context"
	"strings"
	"sync"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// Terms are what a solo run starts from.
type Terms struct {
	Game    Game
	Setup   engine.Setup
	Account *players.Account
	Front   Front
	// Unranked says why the run cannot be ranked, if that is known at the start.
	Unranked string
	// Day is set when the seed is a daily's, and Attempt when this is the one try at it.
	Day     domain.Day
	Attempt bool
	Claim   *players.Claim
	// Ghost is the run that this one challenges.
	Ghost *Tape
}

// Run is a solo game in progress. It is safe for concurrent use.
type Run struct {
	// Progress fires when the score changes, the run ends and it is stored.
	Progress feed.Signal

	terms   Terms
	keeper  Keeper
	visit   context.Context
	began   time.Time
	limit   *time.Timer
	frames  feed.Value[Frame]
	settled func() Result

	mu     sync.Mutex
	game   engine.Game
	moves  engine.Log
	frame  Frame
	pace   pace
	pauses int
	// counted is set once the current pause is among the pauses.
	counted bool
}

// Start begins a run with its clock running. visit tells it, by its cause,
// whether the server stopping is what ended the run.
func Start(visit context.Context, keeper Keeper, terms Terms) (*Run, error) {
	game, err := terms.Game.New(terms.Setup)
	if err != nil {
		return nil, domain.Refusal(err.Error())
	}
	r := &Run{terms: terms, keeper: keeper, visit: visit, began: time.Now(), game: game}
	r.settled = sync.OnceValue(r.settle)
	r.frame = Frame{View: game.View(), At: r.began, Names: []string{terms.Account.Player().Name}}
	r.publish()
	r.limit = time.AfterFunc(MaxDuration, r.stop)
	return r, nil
}

// Terms returns what the run started from.
func (r *Run) Terms() Terms { return r.terms }

// Frames carries the run as it is played.
func (r *Run) Frames() *feed.Value[Frame] { return &r.frames }

// Input makes a move. An answer that comes after the clock ran out meets the timeout first.
func (r *Run) Input(text string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.terms.Game.Stepped {
		return r.apply(engine.Move{Wait: r.game.Clock(), Text: text})
	}
	now := time.Now()
	r.expire(now)
	move := engine.Move{Wait: r.waited(now).Truncate(time.Millisecond), Text: text}
	if err := r.apply(move); err != nil {
		return err
	}
	r.pace.note(move.Wait, strings.TrimSpace(text) != "")
	return nil
}

// Expire lets the clock run out, if it is due.
func (r *Run) Expire() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expire(time.Now())
}

func (r *Run) expire(now time.Time) {
	if due := r.frame.Due; !due.IsZero() && !now.Before(due) {
		move := engine.Move{Kind: engine.Timeout, Wait: r.game.Clock()}
		if r.apply(move) == nil {
			r.pace.note(move.Wait, false)
		}
	}
}

func (r *Run) apply(move engine.Move) error {
	if r.frame.Ended {
		return engine.ErrOver
	}
	if err := r.game.Apply(move); err != nil {
		return err
	}
	r.moves.Append(move)
	r.frame.View = r.game.View()
	standing := r.frame.View.Standing()
	scored := standing.Score != r.frame.Score
	r.frame.Score = standing.Score
	if !r.terms.Game.Stepped {
		r.frame.At = time.Now()
	}
	r.frame.Ended = standing.Over || r.moves.Elapsed() >= MaxDuration || r.moves.Size() >= MaxRecording
	if linger := r.terms.Game.Linger; linger != nil && r.terms.Front == Screen && !r.frame.Ended {
		if standIn, dwell := linger(r.frame.View); dwell {
			r.frame.View, r.frame.At = standIn, time.Time{}
		}
	}
	r.publish()
	if scored || r.frame.Ended {
		r.Progress.Notify()
	}
	return nil
}

func (r *Run) waited(now time.Time) time.Duration {
	if r.frame.At.IsZero() {
		return 0
	}
	return max(0, now.Sub(r.frame.At))
}

func (r *Run) publish() {
	r.frame.Due = time.Time{}
	if clock := r.game.Clock(); clock > 0 && !r.terms.Game.Stepped && !r.frame.At.IsZero() && !r.frame.Ended {
		r.frame.Due = r.frame.At.Add(clock)
	}
	r.frames.Set(r.frame)
}

func (r *Run) change(edit func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	edit()
	r.publish()
}

// Pause hides the board. More than FreePauses of them unrank the run.
func (r *Run) Pause() {
	r.change(func() {
		r.frame.Paused = true
		r.countPause()
	})
}

// Hide is a pause that counts only if the run goes on, so that asking to quit
// cannot cost a score its rank.
func (r *Run) Hide() { r.change(func() { r.frame.Paused = true }) }

func (r *Run) countPause() {
	if r.frame.Paused && !r.counted {
		r.counted = true
		r.pauses++
	}
}

// Resume ends a pause, or the wait that the game's Linger began.
func (r *Run) Resume() {
	r.change(func() {
		r.countPause()
		r.frame.Paused, r.counted = false, false
		if r.frame.At.IsZero() && !r.frame.Ended {
			r.frame.View, r.frame.At = r.game.View(), time.Now()
		}
	})
}

// Type shows watchers what the player is typing.
func (r *Run) Type(text string) { r.change(func() { r.frame.Typed = text }) }

// Pauses counts the pauses so far, and reports a Hide that will count if the run goes on.
func (r *Run) Pauses() (counted int, pending bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.pauses, r.frame.Paused && !r.counted
}

// Elapsed is how long the run's clock has run.
func (r *Run) Elapsed() time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.terms.Game.Stepped || r.frame.Ended {
		return r.moves.Elapsed()
	}
	return r.moves.Elapsed() + r.waited(time.Now())
}

func (r *Run) stop() {
	r.change(func() { r.frame.Ended = true })
	r.Progress.Notify()
}

// Finish ends the run if it is still going, and saves it the first time.
func (r *Run) Finish() Result { return r.settled() }
