package run

import (
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
)

// endAndSave runs once, for the first caller of Finish or Hold.
func (r *solo) endAndSave() (result game.Result) {
	var e ending
	var held domain.HeldRun
	var why parting
	r.edit(func() {
		r.unwatch()
		held, why = r.lastMoves()
		r.timer.Stop()
		r.checkpoints.stop()
		e = r.ending()
		r.frame.Ended, r.frame.Due, r.frame.Tick = true, time.Time{}, time.Time{}
	})
	waits := false
	if why != quitting {
		result, waits = r.wait(held, why)
	}
	if !waits {
		e.savedLate = whileInUse(r, (*solo).savedLate)
		result = r.store(e)
	}
	r.edit(func() {
		if r.frame.Result = &result; !result.GoesOn() {
			r.frame.View, r.frame.Phase = result.View, game.Running
		}
	})
	return result
}

func (r *solo) savedLate(saved domain.Saved) {
	result := nowSaved(r.finish(), saved)
	r.edit(func() { r.frame.Result = result })
}

// Finish knows of a late save, which the first result does not.
func (r *solo) Finish() game.Result {
	r.finish()
	return *r.Frame().Result
}

// lastMoves settles the run's moves, and sets it aside if it is to be held.
func (r *solo) lastMoves() (held domain.HeldRun, why parting) {
	if r.keepsPlace() {
		r.parting = max(r.parting, disconnected)
	}
	switch r.link = r.Lag.Status(); {
	case r.frame.Ended:
	case r.ahead != nil && r.parting == quitting:
		r.finalize(len(r.ahead.steps))
	case r.ahead != nil:
		r.finalize(r.ahead.until(r.link.Confirmed))
	case r.parting != quitting:
		r.runClock(time.Now())
	}
	if r.frame.Ended || r.parting == quitting {
		return held, quitting
	}
	held, err := r.setAside()
	if err != nil {
		r.manager.log.Error("a run could not be set aside", "game", r.setup.Game, "err", err)
		return held, quitting
	}
	return held, r.parting
}

func (r *solo) store(e ending) (result game.Result) {
	if e.recording.Moves.Len() == 0 && r.Front == game.FullScreen && r.terms.Day == "" {
		// Opening a game and leaving it untouched is only looking around.
		if result.Run.Game, result.Run.Mode, result.View = r.setup.Game, r.setup.Mode, e.view; r.hold != nil {
			r.hold.Discard()
		}
		return result
	}
	result = r.save(e)
	if r.claim != nil && e.claim == nil && !result.TakenOver {
		result.AttemptReturned = r.returnDaily(r.claim)
	}
	return result
}

func (r *solo) edit(change func()) {
	defer r.changed.Notify()
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.frame.Score = r.final.Standing().Score
	r.frames.Set(r.frame)
	r.public.Set(r.publicFrame())
}

// ending decides where the run belongs.
func (r *solo) ending() ending {
	quick := ""
	if r.terms.Game.Pacing == game.Puzzle {
		if fresh, err := r.terms.Game.New(r.setup); err == nil {
			quick = tooQuick(questionsOf(fresh, r.moves), r.setup.Mode, r.final.Standing().Over)
		}
	}
	e := ending{
		recording: engine.Recording{Setup: r.setup, Moves: r.moves},
		view:      r.terms.Game.LastView(r.state),
		run:       domain.Run{Day: r.terms.Day, Entrant: r.terms.Entrant, Bot: quick != "" || r.program},
		claim:     r.claim, hold: r.hold,
	}
	if r.claim != nil {
		e.run.At = r.began
	}
	if r.terms.InContest() {
		e.view = r.final // others may still be playing
	}
	if r.ghost != nil && (r.moves.Len() > 0 || r.final.Standing().Over) {
		e.run.Challenged = r.ghost.Run.ID
	}
	switch {
	case r.claim != nil && !r.frame.Ended && r.manager.closing.Err() != nil:
		// The player will play this seed again, so its secret stays one.
		e.claim, e.view = nil, r.final
		e.note = "unranked: the arcade closed, so you get this attempt back"
	case r.terms.Unranked != "":
		e.note = "unranked: " + r.terms.Unranked
	case r.pausedTooOften():
		e.note = "unranked: paused more than five times"
	case e.view.Standing().Score == 0:
		e.note = "unranked: no points scored"
	case r.Front != game.JSON && r.program:
		e.run.Ranked, e.note = true, "on the bots' board: part of it was played with --json"
	case r.Front != game.JSON && quick != "":
		e.run.Ranked, e.note = true, "on the bots' board: "+quick
	default:
		e.run.Ranked = true
	}
	return e
}
