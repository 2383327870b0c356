package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine"
)

// FreePauses is how often a ranked run may be paused.
const FreePauses = 5

func (r *Run) settle() Result {
	r.limit.Stop()
	var ending Ending
	r.change(func() {
		ending = r.ending()
		r.frame.Ended = true
	})
	r.Progress.Notify()

	var result Result
	if ending.Recording.Moves.Len() == 0 && r.terms.Front == Screen && r.terms.Day == "" {
		// Opening a game and leaving it untouched is only looking around.
		run := domain.Run{Game: r.terms.Setup.Game, Mode: r.terms.Setup.Mode}
		result = Result{Saved: domain.Saved{Run: run}, View: ending.View}
	} else {
		result = r.keeper.Keep(ending)
	}
	if r.terms.Attempt && ending.Claim == nil {
		r.keeper.returnDaily(r.terms.Account, r.terms.Setup.Game, r.terms.Claim)
	}
	r.change(func() { r.frame.View, r.frame.Paused, r.frame.Result = result.View, false, &result })
	r.Progress.Notify()
	return result
}

// ending decides where the run belongs.
func (r *Run) ending() Ending {
	ending := Ending{
		Account:   r.terms.Account,
		Recording: engine.Recording{Setup: r.terms.Setup, Moves: r.moves},
		View:      r.terms.Game.LastView(r.game),
		Run:       domain.Run{Day: r.terms.Day, Bot: r.terms.Front == JSON || r.pace.inhuman()},
		Claim:     r.terms.Claim,
	}
	if r.terms.Attempt {
		ending.Run.At = r.began
	}
	switch {
	case r.terms.Attempt && !r.frame.Ended && errors.Is(context.Cause(r.visit), ErrClosing):
		// The player will play this seed again, so its secret stays one.
		ending.Claim, ending.View = nil, r.game.View()
		ending.Note = "unranked: the arcade closed, so you get this attempt back"
	case r.terms.Unranked != "":
		ending.Note = "unranked: " + r.terms.Unranked
	case r.pauses > FreePauses:
		ending.Note = "unranked: paused more than five times"
	case ending.View.Standing().Score == 0:
		ending.Note = "unranked: no points scored"
	case r.terms.Front != JSON && ending.Run.Bot:
		ending.Run.Ranked = true
		ending.Note = "on the bots' board: most answers took under a second"
	default:
		ending.Run.Ranked = true
	}
	return ending
}

// pace watches how long answers take, to keep programs off the people's boards.
type pace struct {
	thinking time.Duration
	answers  []time.Duration
}

// note adds time on the clock. Time that ends in a timeout or a skip counts
// towards the next answer, which may have been typed during it.
func (p *pace) note(wait time.Duration, answered bool) {
	p.thinking += wait
	if answered {
		p.answers = append(p.answers, p.thinking)
		p.thinking = 0
	}
}

func (p *pace) inhuman() bool {
	const leastAnswers = 5
	n := len(p.answers)
	if n < leastAnswers {
		return false
	}
	sorted := slices.Sorted(slices.Values(p.answers))
	return (sorted[(n-1)/2]+sorted[n/2])/2 < time.Second
}
