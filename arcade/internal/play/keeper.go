package play

import (
	"context"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// saveTimeout is how long a player waits to hear that a score is safe.
const saveTimeout = 8 * time.Second

// Keeper is the one place where runs are saved.
type Keeper struct {
	Log     *log.Logger
	Metrics *metrics.Metrics
}

// Ending is a run that is ready to be kept.
type Ending struct {
	Account   *players.Account
	Recording engine.Recording
	View      engine.View
	// Run brings what the recording does not say: Ranked, Bot, Day, Opponent,
	// and At if that is not now.
	Run domain.Run
	// Attempt marks the one try at a daily.
	Claim *players.Claim
	Note  string
}

// Keep stores a run. It outlives the session that played it, so it takes no context.
func (k Keeper) Keep(ending Ending) Result {
	run, setup := ending.Run, ending.Recording.Setup
	run.Game, run.Mode = setup.Game, setup.Mode
	run.Score, run.Elapsed = ending.View.Standing().Score, ending.Recording.Moves.Elapsed()
	if run.At.IsZero() {
		run.At = time.Now()
	}
	k.Metrics.Ran(run.Game, run.Mode)

	result := Result{View: ending.View, Note: ending.Note}
	var err error
	if run.Recording, err = ending.Recording.MarshalBinary(); err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
		defer cancel()
		result.Saved, err = ending.Account.Save(ctx, run, ending.Claim)
	}
	if err != nil {
		k.Log.Error("a run was not saved", "game", run.Game, "mode", run.Mode, "score", run.Score, "err", err)
		run.Ranked = false
		result.Saved, result.Unsaved = domain.Saved{Run: run}, "this score was not saved: the arcade cannot write its records just now"
	}
	return result
}

func (k Keeper) returnDaily(account *players.Account, game string, claim *players.Claim) {
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	if err := account.ReturnDaily(ctx, claim); err != nil {
		k.Log.Error("a daily attempt was not given back", "game", game, "err", err)
	}
}
