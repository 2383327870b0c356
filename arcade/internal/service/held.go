package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
)

// errCutOff ends a visit whose client has gone without leaving.
var errCutOff = errors.New("the connection was lost")

// endOfInputTime is how long a client has to show that it is still there.
const endOfInputTime = 2 * time.Second

// Resumable lists the runs that the visitor can go on with, the latest first:
// those that are held, and those that another connection has. It may wait.
func (v *Visit) Resumable(ctx context.Context) ([]domain.HeldRun, error) {
	// A run that this visit has given up for a new one is no longer on offer.
	if err := v.awaitEnding(ctx); err != nil || !v.canReturn() {
		return nil, err
	}
	runs, err := v.Service.runs.Held(ctx, v.account)
	return onOffer(v.Service, runs, func(held domain.HeldRun) string { return held.Game }), err
}

// NextToResume is the Resumable run with an ID, or with "" the first. If there is
// none, it says what became of the last. It may wait.
func (v *Visit) NextToResume(id string) (domain.HeldRun, error) {
	runs, err := v.Resumable(v.ctx)
	if err != nil {
		return domain.HeldRun{}, err
	}
	if i := slices.IndexFunc(runs, func(held domain.HeldRun) bool { return id == "" || held.ID == id }); i >= 0 {
		return runs[i], nil
	}
	refusal := "you have no run to go on with"
	if id != "" {
		refusal = "that run is over"
	}
	if last, _ := v.account.History(v.ctx, 0, 1); len(last) > 0 {
		refusal += fmt.Sprintf("; your last, %s %s, has ended with a score of %d", last[0].Game, last[0].Mode, last[0].Score)
	}
	return domain.HeldRun{}, domain.Refusal(refusal)
}

// Held is Resumable, less the runs that are being played here. One in play on
// another node cannot be told from one whose node has died. It may wait.
func (v *Visit) Held() ([]domain.HeldRun, error) {
	runs, err := v.Resumable(v.ctx)
	return slices.DeleteFunc(runs, func(held domain.HeldRun) bool {
		return held.Playing && (held.Mode == engine.Duel || v.Service.players.PlayingHere(held.ID))
	}), err
}

func (v *Visit) canReturn() bool { return !v.Service.Local() && !v.Player().Guest }

// toResume finds the run that a request goes on with, if any. A daily goes on
// with its held attempt, but not for a program, whose boards it would end on.
func (v *Visit) toResume(request Request, terms game.Terms, front game.Front) (held domain.HeldRun, found bool, err error) {
	if request.Resume == "" && !terms.Attempt {
		return held, false, nil
	}
	runs, err := v.Resumable(v.ctx)
	i := slices.IndexFunc(runs, func(held domain.HeldRun) bool {
		return held.ID == request.Resume || request.Resume == "" && held.Day != "" && held.Game == terms.Game.Name
	})
	switch {
	case i < 0 && request.Resume == "":
		return held, false, nil // if the records are away, claiming the attempt will say so
	case i < 0:
		return held, false, cmp.Or[error](err, domain.Refusal("that run has ended; your history has it"))
	case runs[i].Entrant.Contest != "":
		return held, false, domain.Refusef("that run is in a contest; to go on with it: %s", v.Service.JoinCommand(runs[i].Entrant.Contest, "", true))
	case request.Resume == "" && front == game.JSON:
		return held, false, domain.Refusef("you have had your one try at the %s daily, and it is not finished; to go on with it: %s", terms.Game.Name, v.Service.PlayCommand(terms.Game.Name, terms.Mode, ""))
	}
	def, err := v.Service.Game(runs[i].Game)
	if err == nil && def.Pacing == game.Ticked && front != game.FullScreen {
		err = domain.Refusef("%s goes on against the clock, on a terminal: %s", def.Title, v.Service.Command("resume", true))
	}
	return runs[i], true, err
}

// endHeld ends the runs that the player has left behind for a new one, which does not wait for that.
func (v *Visit) endHeld() {
	if !v.canReturn() {
		return
	}
	ended, now := make(chan struct{}), time.Now()
	v.mu.Lock()
	earlier := v.endingHeld
	v.endingHeld = ended
	v.mu.Unlock()
	v.Service.unsaved.Go(func() {
		defer close(ended)
		if earlier != nil {
			<-earlier
		}
		v.Service.runs.EndHeld(v.account, now)
	})
}

func (v *Visit) awaitEnding(ctx context.Context) error {
	v.mu.Lock()
	ended := v.endingHeld
	v.mu.Unlock()
	if ended == nil {
		return nil
	}
	select {
	case <-ended:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Release gives up the visitor's seat, as a front does on its way out. If they
// have been cut off or the arcade is closing, their run is held where the rules
// allow. It may wait.
func (v *Visit) Release() game.Result { return v.release(v.LiveGame()) }

func (v *Visit) release(live *LiveGame) game.Result {
	if live == nil {
		return game.Result{}
	}
	defer live.unlist()
	if cause := context.Cause(v.ctx); errors.Is(cause, errCutOff) || errors.Is(cause, ErrClosing) {
		return live.seat.Hold()
	}
	return live.seat.Finish()
}

// InputEnded comes before Release, for a front that has no more to read. A
// connection that breaks ends its input too, so this asks the client whether it
// is still there; if it is not, the visit ends. It may wait.
func (v *Visit) InputEnded() {
	if live := v.LiveGame(); live != nil && !live.Ended() && (v.canReturn() || live.InContest()) {
		v.answers()
	}
}

// answers reports whether the client shows within a moment that it is there.
func (v *Visit) answers() bool {
	if v.Lag == nil {
		return true
	}
	waiting, answered := context.WithTimeout(v.ctx, endOfInputTime)
	defer answered()
	v.Lag.Confirm(time.Now(), answered)
	<-waiting.Done()
	return v.ctx.Err() == nil && errors.Is(waiting.Err(), context.Canceled)
}

// Parting says what has become of a run that its player did not see to its end; "" if there is nothing to say.
func (s *Service) Parting(result game.Result, front game.Front) string {
	run := result.Run
	switch {
	case result.TakenOver:
		return "Your run goes on in another connection of yours."
	case result.GoesOn() && result.Unsaved != "" && run.Entrant.Contest == "":
		return "Your latest moves were not saved: the arcade cannot write its records just now.\nThe run may go on from an earlier point:\n  " + s.Command("resume", true)
	case result.GoesOn() && run.Entrant.Contest != "":
		return fmt.Sprintf("Your place is kept until the contest ends, with a score of %d. To go on:\n  %s",
			run.Score, s.JoinCommand(run.Entrant.Contest, result.Nickname, front == game.FullScreen))
	case result.GoesOn() && run.Game != "":
		until := "for " + phrase.Count(int(time.Until(result.HeldUntil).Round(time.Minute).Minutes()), "minute", "minutes")
		if run.Mode == engine.Daily && result.HeldUntil.Equal(s.Calendar().NextMidnight(time.Now())) {
			until = "until " + s.Calendar().ClockWords(result.HeldUntil)
		}
		resume := s.Command("resume", true)
		if front != game.FullScreen {
			resume = s.Command("resume --plain", false)
		}
		return fmt.Sprintf("Your %s run is kept %s, with a score of %d. To go on with it:\n  %s", run.Game, until, run.Score, resume)
	case result.GoesOn():
		return fmt.Sprintf("Your duel waits %d s for you. To go on with it:\n  %s", phrase.Seconds(time.Until(result.HeldUntil)), s.Command("resume", true))
	case result.AttemptReturned:
		return fmt.Sprintf("The arcade closed, so you get your attempt at the %s daily back.", run.Game)
	}
	return ""
}

// LagWarning is for a link that is slower than the arcade makes up for; otherwise "".
func LagWarning(roundTrip time.Duration) string {
	if roundTrip <= lag.MaxAllowance {
		return ""
	}
	return fmt.Sprintf("Slow link (%d ms): keys land late", roundTrip.Milliseconds())
}
