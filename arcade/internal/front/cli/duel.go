package cli

import (
	"time"

	"example.com/arcade/arcade/internal/front/cli/narrate"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
)

// mostHeld is how many moves can wait for a shared game to start.
const mostHeld = 32

// patient is a player of a shared game. Input that comes before the game can
// take it is held, so that moves which are piped in at once are not lost.
type patient struct {
	seated
	held    []input
	spilled bool
}

func (p *patient) advance(now time.Time) (alarm time.Time, finished bool) {
	alarm, finished = p.seated.advance(now)
	for !finished && len(p.held) > 0 && p.story.Ready() {
		p.seated.hear(p.held[0])
		p.held = p.held[1:]
		alarm, finished = p.seated.advance(now)
	}
	return alarm, finished
}

func (p *patient) hear(in input) {
	switch ends := in.kind == quit || in.kind == exhausted; {
	case p.story.Ready():
		p.seated.hear(in)
	case len(p.held) < mostHeld || ends && len(p.held) == mostHeld:
		p.held = append(p.held, in)
	case !ends && !p.spilled:
		p.spilled = true
		p.aside("Only %d lines can wait for the start. The rest are dropped.", mostHeld)
	}
}

// duelAct is one match, and the wait for it.
type duelAct struct {
	patient
	duel *live.Duel
	// offer is when to offer a bot; zero once that is done.
	offer  time.Time
	failed error
}

func (s *session) playDuel(game play.Game, room string) error {
	duel, err := s.visit.Duel(game.Name, room, s.front())
	if err != nil {
		return err
	}
	stage := s.stage(narrate.Scene{Game: game, Mode: engine.Duel})
	a := &duelAct{patient: patient{seated: seated{stage: stage, seat: duel}}, duel: duel, offer: time.Now().Add(live.BotOffer)}
	switch {
	case s.visit.Hall.Local():
		a.aside("Nobody else can join local play, so a bot will.")
		a.playBot()
	case duel.Frames().Get().View != nil:
	case room != "":
		a.aside("Waiting in room %s. Your friend runs: %s", room, s.visit.Hall.Command("duel "+game.Name+" --room "+room, true))
	default:
		a.aside("Waiting for an opponent. Type quit to stop.")
	}
	if err := a.play(a); err != nil {
		return err
	}
	if !a.story.Begun() && a.failed == nil {
		a.aside("You left before an opponent came.")
	}
	return a.failed
}

func (a *duelAct) advance(now time.Time) (alarm time.Time, finished bool) {
	if alarm, finished = a.patient.advance(now); finished || a.story.Begun() {
		return alarm, finished
	}
	if !a.offer.IsZero() && !now.Before(a.offer) {
		a.offer = time.Time{}
		a.aside("Nobody has come yet. Type bot for an unrated match against a bot, or keep waiting.")
	}
	return a.offer, false
}

func (a *duelAct) hear(in input) {
	waiting := !a.story.Begun()
	switch {
	case a.story.Ready():
		a.patient.hear(in)
	case in.kind == quit && waiting, (in.kind == quit || in.kind == exhausted) && len(a.held) == 0:
		a.leaving = true
	case in.kind == typed && names.Key(in.text) == "bot":
		a.playBot()
	case in.kind == typed && names.Key(in.text) == "":
		// An impatient Enter must not give the first hand away.
	default:
		a.patient.hear(in)
	}
}

func (a *duelAct) playBot() {
	if err := a.duel.PlayBot(); err != nil {
		a.failed, a.leaving = err, true
	}
}
