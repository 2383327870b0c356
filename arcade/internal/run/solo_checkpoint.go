package run

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
)

// A run that could be held is stored as it is played, so that any node can
// find it, and so that a crash of the server loses little of it.

const (
	// A puzzle is stored after each move. Other games are stored this long after one.
	dailyCheckpoint, usualCheckpoint = 3 * time.Second, 45 * time.Second
	// Up to checkpointSpread is added to usualCheckpoint, so that a crowd that began together is not stored together.
	checkpointSpread = 30 * time.Second
	// storedPatience is the longest that an answer in a daily or a contest waits to be stored before it is shown.
	storedPatience = 250 * time.Millisecond
)

// checkpoints are written one at a time.
type checkpoints struct {
	// timer is set while one is due later, and cancel while one is being written.
	timer  *time.Timer
	cancel context.CancelFunc
	// again asks for another after that one, which calls stored when it is done.
	again  bool
	stored []context.CancelFunc
}

// stop makes sure that no checkpoint is written after whatever is written next.
func (c *checkpoints) stop() {
	if c.timer != nil {
		c.timer.Stop()
	}
	if c.cancel != nil {
		c.cancel()
	}
}

func (r *solo) checkpointMove() {
	switch {
	case r.hold == nil || r.frame.Ended || r.timer == nil:
	case r.terms.Game.Pacing != game.Puzzle:
		r.checkpointLater()
	case !r.inDailyOrContest():
		r.checkpoint()
	default:
		// Feedback that a crash could take back would be a free try.
		wait, stored := context.WithTimeout(context.Background(), storedPatience)
		r.frame.Stored, r.checkpoints.stored = wait.Done(), append(r.checkpoints.stored, stored)
		r.checkpoint()
	}
}

func (r *solo) checkpointLater() {
	if r.checkpoints.timer != nil {
		return
	}
	wait := usualCheckpoint + rand.N(checkpointSpread)
	if r.inDailyOrContest() {
		wait = dailyCheckpoint
	}
	r.checkpoints.timer = time.AfterFunc(wait, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.checkpoints.timer = nil
		r.checkpoint()
	})
}

// checkpoint needs mu, and does not wait.
func (r *solo) checkpoint() {
	c := &r.checkpoints
	c.again = c.cancel != nil
	if c.again || r.hold == nil || r.frame.Ended {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	c.cancel = cancel
	go r.writeCheckpoint(ctx)
}

func (r *solo) writeCheckpoint(ctx context.Context) {
	defer r.manager.recoverWith(r.finishSoon)
	c := &r.checkpoints
	r.mu.Lock()
	held, err := r.snapshot(time.Now(), false)
	stored := c.stored
	c.again, c.stored = false, nil
	r.mu.Unlock()

	if err == nil {
		err = r.hold.Checkpoint(ctx, held)
	}
	if errors.Is(err, players.ErrTakenOver) {
		r.part(takenOver) // this hides the answer to a move that will never count
	}
	for _, done := range stored {
		done()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	c.cancel()
	c.cancel = nil
	switch {
	case r.frame.Ended:
	case c.again:
		r.checkpoint()
	case err != nil:
		r.checkpointLater()
	}
}
