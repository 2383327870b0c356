package run

import (
	"context"
	"errors"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
)

// A run in a contest is a solo run that is held for anyone, on any front, and
// ends with its contest. That is by the wall clock, which all nodes share.

// Contest goes on with a place's held run, or else begins one. ctx covers only the start.
func (m *Manager) Contest(ctx context.Context, player Player, def *game.Definition, entry *players.Entry) (Seat, error) {
	hold, held, err := entry.Hold(ctx, def.Contest != nil)
	if err != nil {
		return nil, err
	}
	if held.ID != "" {
		return m.goOn(ctx, player, hold, held, entry)
	}
	mode := entry.Status.Get().Mode
	terms := game.Terms{Game: def, Mode: mode, Unranked: "a contest is on no public board", Entrant: entry.ID}
	r := &solo{seat: seat{Player: player, manager: m, terms: terms}, setup: def.ContestSetup(mode, entry.Seed()), hold: hold, entry: entry}
	if r.state, err = def.New(r.setup); err != nil {
		return nil, err
	}
	r.begin()
	return r, nil
}

// EndHeldSoon is for held runs whose end has been brought forward.
func (m *Manager) EndHeldSoon() { m.sweepBy(time.Now()) }

// enterContest needs mu and the timer.
func (r *solo) enterContest() {
	r.terms.Nickname, r.frame.Names = r.entry.Name, []string{r.entry.Name}
	follow := func() {
		if errors.Is(r.entry.Status.Get().Lost, players.ErrReplaced) {
			r.handOver()
		} else {
			go r.wake() // the timer is not ours to set without mu
		}
	}
	unwatch, unlisten := r.unwatch, r.entry.Status.Listen(follow)
	r.unwatch = func() { unwatch(); unlisten() }
	if r.entry.Status.Get().Lost != nil {
		follow()
	}
	r.followContest()
	r.offerScore()
}

// followContest sets the deadline. An answer that was given in time may arrive a little after it.
func (r *solo) followContest() {
	status := r.entry.Status.Get()
	if r.deadline = status.Ends.Add(r.allowance()); errors.Is(status.Lost, players.ErrRemoved) {
		r.deadline = time.Now()
	}
	r.timer.Reset(time.Until(r.deadline))
}

func (r *solo) offerScore() {
	r.entry.Offer(domain.ContestScore{
		Score: r.final.Standing().Score, Reached: time.Now().Add(-r.link.Allowance()),
		Bot: r.program || r.Front == game.JSON, Untimed: r.ticked() && r.Front != game.FullScreen,
	})
}

// keepsPlace reports whether even quitting holds the run. A new one would ask the same questions again.
func (r *solo) keepsPlace() bool { return r.entry != nil && r.terms.Game.Contest != nil }
