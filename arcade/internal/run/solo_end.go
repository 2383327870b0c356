package run

import (
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
)

// endAndSave runs once, for the first caller of Finish.
func (r *solo) endAndSave() (result game.Result) {
	var e ending
	r.edit(func() {
		r.timer.Stop()
		e = r.ending()
		r.frame.Ended, r.frame.Due, r.frame.Tick = true, time.Time{}, time.Time{}
	})
	if e.recording.Moves.Len() == 0 && r.Front == game.FullScreen && r.terms.Day == "" {
		// Opening a game and leaving it untouched is only looking around.
		result.Run.Game, result.Run.Mode, result.View = r.setup.Game, r.setup.Mode, e.view
	} else {
		result = r.save(e)
	}
	if r.claim != nil && e.claim == nil {
		r.returnDaily(r.claim)
	}
	r.edit(func() { r.frame.View, r.frame.Phase, r.frame.Result = result.View, game.Running, &result })
	return result
}

func (r *solo) edit(change func()) {
	defer r.changed.Notify()
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.frames.Set(r.frame)
}

// ending decides where the run belongs.
func (r *solo) ending() ending {
	e := ending{
		recording: engine.Recording{Setup: r.setup, Moves: r.moves},
		view:      r.terms.Game.LastView(r.state),
		run:       domain.Run{Day: r.terms.Day, Bot: r.pace.inhuman()},
		claim:     r.claim,
	}
	if r.claim != nil {
		e.run.At = r.began
	}
	switch {
	case r.claim != nil && !r.frame.Ended && r.manager.closing.Err() != nil:
		// The player will play this seed again, so its secret stays one.
		e.claim, e.view = nil, r.state.View()
		e.note = "unranked: the arcade closed, so you get this attempt back"
	case r.terms.Unranked != "":
		e.note = "unranked: " + r.terms.Unranked
	case r.pausedTooOften():
		e.note = "unranked: paused more than five times"
	case e.view.Standing().Score == 0:
		e.note = "unranked: no points scored"
	case r.Front != game.JSON && e.run.Bot:
		e.run.Ranked, e.note = true, "on the bots' board: most answers took under a second"
	default:
		e.run.Ranked = true
	}
	return e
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
