package run

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
)

// mostTimeAway is how much of each absence counts in a game with no clock,
// where time only breaks ties. Dropping the line to think then gains nothing.
const mostTimeAway = time.Minute

// parting is why a run is losing its front.
type parting uint8

const (
	quitting parting = iota
	disconnected
	takenOver
)

// progress is what a held run stores beside its recording. It is a stored format: fields may only be added.
type progress struct {
	Front   game.Front `json:"front"`
	Program bool       `json:"program,omitempty"`
	Began   time.Time  `json:"began"`
	// Left is what remains of the two hours.
	Left     time.Duration `json:"left"`
	Unranked string        `json:"unranked,omitempty"`
	// Ghost is the ID of the run that this one challenges, and Day is set if that was a daily.
	Ghost           string     `json:"ghost,omitempty"`
	Day             domain.Day `json:"day,omitempty"`
	PausesLeft      int        `json:"pauses_left"`
	CountsIfResumed bool       `json:"counts_if_resumed,omitempty"`
	// Waited is how long the clock had run since the last move, and ClockRuns says that it runs on.
	Waited    time.Duration `json:"waited,omitempty"`
	ClockRuns bool          `json:"clock_runs,omitempty"`
}

// begun reports whether there is anything to come back to.
func (r *solo) begun() bool { return r.frame.Phase != game.Ready || r.claim != nil }

func (r *solo) Hold() game.Result { return r.part(disconnected) }

func (r *solo) handOver() {
	go func() {
		defer r.manager.recoverWith(func() {})
		r.part(takenOver)
	}()
}

func (r *solo) part(why parting) game.Result {
	r.mu.Lock()
	if r.hold != nil && r.begun() {
		r.parting = max(r.parting, why)
	}
	r.mu.Unlock()
	return r.Finish()
}

// setAside stops a run that is to be held, at the last moment that its player
// is known to have seen. That counts as a pause, unless the arcade is closing.
func (r *solo) setAside() (domain.HeldRun, error) {
	now, phase := time.Now(), r.frame.Phase
	costs := r.manager.closing.Err() == nil && phase != game.Paused && phase != game.Ready
	r.banked = r.waited(now.Add(-r.allowance()))
	if r.ahead != nil {
		r.banked = 0
		r.dropPrediction()
	}
	if costs {
		r.frame.PausesLeft--
		r.countsIfResumed = true
	}
	r.frame.Phase = game.Paused
	clockRuns := costs && phase != game.Lingering && !r.ticked()
	held, err := r.snapshot(now, clockRuns)
	if r.entry != nil {
		return held, err
	}
	if held.Expires = players.HeldUntil(r.Account.Calendar(), held.Day, now); err == nil && clockRuns && r.timeoutEnds() {
		held.Expires = now.Add(r.state.Clock() - r.banked)
	}
	return held, err
}

// timeoutEnds reports whether the game would be over if its clock ran out.
func (r *solo) timeoutEnds() bool {
	if r.state.Clock() == 0 {
		return false
	}
	trial, err := engine.Replay(r.terms.Game.Rules, engine.Recording{Setup: r.setup, Moves: r.moves})
	return err == nil && trial.Apply(engine.Move{Kind: engine.Timeout, Wait: trial.Clock()}) == nil && trial.View().Standing().Over
}

func (r *solo) snapshot(now time.Time, clockRuns bool) (held domain.HeldRun, err error) {
	p := progress{
		Front: r.Front, Program: r.program || r.Front == game.JSON, Began: r.began, Left: r.deadline.Sub(now),
		Unranked: r.terms.Unranked, Day: r.terms.Day, PausesLeft: r.frame.PausesLeft, CountsIfResumed: r.countsIfResumed,
		Waited: r.waited(now), ClockRuns: clockRuns,
	}
	if r.ghost != nil {
		p.Ghost = r.ghost.Run.ID
	}
	held = domain.HeldRun{Game: r.setup.Game, Mode: r.setup.Mode, Score: r.final.Standing().Score, At: now}
	if r.claim != nil {
		held.Day = r.claim.Day
	}
	if r.entry != nil {
		held.Entrant, held.Expires = r.entry.ID, r.entry.Status.Get().Ends
	}
	state, err := json.Marshal(p)
	if held.State = string(state); err == nil {
		held.Recording, err = engine.Recording{Setup: r.setup, Moves: r.moves}.MarshalBinary()
	}
	return held, err
}

// wait stores a run that has been set aside. It reports false if the run must be saved instead.
func (r *solo) wait(held domain.HeldRun, why parting) (result game.Result, ok bool) {
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	if why == disconnected && r.entry == nil && r.manager.closing.Err() == nil && r.manager.players.Crowded(ctx) {
		return result, false
	}
	err := r.hold.Wait(ctx, held)
	lost := errors.Is(err, players.ErrTakenOver)
	if err != nil && !lost {
		r.manager.log.Error("a held run was not saved", "game", held.Game, "mode", held.Mode, "err", err)
		result.Unsaved = whyUnsaved(err)
	}
	result.Run = domain.Run{Game: held.Game, Mode: held.Mode, Score: held.Score, Entrant: held.Entrant}
	if result.TakenOver = lost || why == takenOver; !result.TakenOver {
		result.HeldUntil, result.Nickname = held.Expires, r.terms.Nickname
		r.manager.sweepBy(held.Expires)
	}
	return result, true
}

// restore rebuilds a held run, paused, as it stands now. It starts nothing.
func (m *Manager) restore(player Player, hold *players.Hold, held domain.HeldRun) (*solo, progress, error) {
	var p progress
	var recording engine.Recording
	if err := errors.Join(json.Unmarshal([]byte(held.State), &p), recording.UnmarshalBinary(held.Recording)); err != nil {
		return nil, p, fmt.Errorf("reading a held run: %w", err)
	}
	i := slices.IndexFunc(m.games, func(def *game.Definition) bool { return def.Name == held.Game })
	if i < 0 {
		return nil, p, fmt.Errorf("a held run is of the unknown game %q", held.Game)
	}
	state, err := engine.Replay(m.games[i].Rules, recording)
	if err != nil {
		return nil, p, fmt.Errorf("reading a held run: %w", err)
	}
	terms := game.Terms{Game: m.games[i], Mode: held.Mode, Unranked: p.Unranked, Day: p.Day, Entrant: held.Entrant, Attempt: hold.Claim() != nil, Resumed: true, Held: held.ID}
	r := &solo{
		seat: seat{Player: player, manager: m, terms: terms}, setup: recording.Setup, claim: hold.Claim(), hold: hold,
		began: p.Began, program: p.Program, state: state, final: state.View(), moves: recording.Moves, banked: p.Waited,
	}
	if p.ClockRuns {
		r.runOn(max(0, time.Since(held.At)))
	}
	r.frame.View, r.frame.PausesLeft = r.final, p.PausesLeft
	r.stopClock(p.CountsIfResumed)
	return r, p, nil
}

// runOn counts the time that the player was away, up to one timeout.
func (r *solo) runOn(away time.Duration) {
	switch clock := r.state.Clock(); {
	case clock == 0:
		r.banked += min(away, mostTimeAway)
	case r.banked+away < clock:
		r.banked += away
	default:
		r.banked, r.frame.TimedOutAway = 0, true
		r.refusedOwn(r.record(engine.Move{Kind: engine.Timeout, Wait: clock}, nil))
	}
}
