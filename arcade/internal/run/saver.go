package run

import (
	"context"
	"errors"
	"time"
	"weak"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// saveTimeout is how long a player waits to hear that a score is safe.
const saveTimeout = 8 * time.Second

const (
	notSaved    = "this score was not saved: the arcade cannot write its records just now"
	notSavedYet = "this score is not saved yet: the arcade cannot write its records just now, and will keep trying"
)

func whyUnsaved(err error) string {
	if errors.Is(err, players.ErrKept) {
		return notSavedYet
	}
	return notSaved
}

// ending is a run that is ready to be saved.
type ending struct {
	recording engine.Recording
	view      engine.View
	// run brings what the recording does not say: Ranked, Bot, Day, Opponent,
	// and At if that is not now.
	run domain.Run
	// claim is set for the one try at a daily.
	claim *players.Claim
	// hold is set for a run that could have been held.
	hold *players.Hold
	note string
	// savedLate, if set, hears of a run that is saved after all; see whileInUse.
	savedLate func(domain.Saved)
}

// whileInUse makes an ending's savedLate. It lets go of an owner that nobody
// else refers to, so that the backlog's bound on memory holds.
func whileInUse[T any](owner *T, tell func(*T, domain.Saved)) func(domain.Saved) {
	pointer := weak.Make(owner)
	return func(saved domain.Saved) {
		if owner := pointer.Value(); owner != nil {
			tell(owner, saved)
		}
	}
}

// nowSaved is a result once the backlog has saved its run.
func nowSaved(result game.Result, saved domain.Saved) *game.Result {
	result.Saved, result.Unsaved = saved, ""
	return &result
}

// save is the one place where runs are stored. It takes no context, because a
// run is saved even when its player has gone.
func (s *seat) save(e ending) game.Result {
	run := e.run
	run.Game, run.Mode = s.terms.Game.Name, s.terms.Mode
	run.Score, run.Elapsed = e.view.Standing().Score, e.recording.Moves.Elapsed()
	run.Bot = run.Bot || s.Front == game.JSON

	result := game.Result{View: e.view, Note: e.note}
	var err error
	if run.Recording, err = e.recording.MarshalBinary(); err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
		defer cancel()
		save := s.Account.Save
		if e.hold != nil {
			save = e.hold.Save
		}
		result.Saved, err = save(ctx, run, e.claim)
	}
	if errors.Is(err, players.ErrTakenOver) {
		return game.Result{Saved: domain.Saved{Run: run}, TakenOver: true}
	}
	s.manager.metrics.Ran(run.Game, run.Mode)
	if err != nil {
		s.manager.log.Error("a run was not saved", "game", run.Game, "mode", run.Mode, "score", run.Score, "err", err)
		run.Ranked = false
		result.Saved, result.Unsaved = domain.Saved{Run: run}, whyUnsaved(err)
	}
	if kept, ok := errors.AsType[*players.KeptRun](err); ok && e.savedLate != nil {
		kept.WhenSaved(e.savedLate)
	}
	return result
}

func (s *seat) returnDaily(claim *players.Claim) (returned bool) {
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	err := s.Account.ReturnDaily(ctx, claim)
	if err != nil {
		s.manager.log.Error("a daily attempt was not given back", "game", s.terms.Game.Name, "err", err)
	}
	return err == nil
}
