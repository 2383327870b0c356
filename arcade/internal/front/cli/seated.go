package cli

import (
	"fmt"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/front/cli/narrate"
	"example.com/arcade/arcade/internal/live"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/arcade/internal/term/terminal"
	"example.com/arcade/engine"
)

// seated is what every act of a player has in common.
type seated struct {
	*stage
	seat     play.Seat
	leaving  bool
	show     *live.Show
	watchers int
}

func (p *seated) advance(now time.Time) (alarm time.Time, finished bool) {
	frame := p.seat.Frames().Get()
	p.story.Follow(frame)
	p.tellAudience()
	return p.story.Remind(now), frame.Ended || p.leaving
}

func (p *seated) tellAudience() {
	if watchers := p.show.Watchers(); watchers != p.watchers {
		if p.watchers = watchers; watchers > 0 {
			p.aside("%d watching. To stop that: %s", watchers, p.line("settings watchers off"))
		}
	}
}

func (p *seated) hear(in input) {
	switch in.kind {
	case typed:
		if err := p.seat.Input(in.text); err != nil {
			p.story.Invalid(err)
		}
	case overlong:
		p.story.Invalid(fmt.Errorf("that line is too long: the limit is %d bytes", terminal.MaxLine))
	case quit, exhausted:
		p.leaving = true
	}
}

// play performs an act, and tells its end once the run is stored.
func (p *seated) play(a act) error {
	p.show = p.visit.Show()
	p.perform(a, &p.seat.Frames().Signal, &p.show.Audience)
	_ = p.flush() // saving may take a while; exit reports a failure
	result := p.seat.Finish()
	p.story.Follow(p.seat.Frames().Get())
	p.story.End(result, p.ctx().Err() == nil)
	if result.Unsaved != "" {
		return domain.Refusal(result.Unsaved)
	}
	p.offerName(result.Run)
	h := p.visit.Hall
	switch run := result.Run; {
	case run.ID == "":
	case run.Mode == engine.Duel || run.Mode == engine.Arena:
		p.story.Say("To see it again: %s", h.Command("replay "+run.ID, true))
	case run.Mode == engine.Daily:
		p.story.Say("Your share card: %s", p.line("daily"))
		fallthrough
	default:
		p.story.Say("A friend can race this run with: %s", h.Command("challenge "+run.ID, true))
	}
	return nil
}

// offerName is line mode's way to ask, once, at the first place on a board.
func (p *seated) offerName(run domain.Run) {
	account := p.visit.Account
	if me := account.Player(); run.Ranked && !p.json() && !me.Guest && !me.NameAsked {
		p.story.Say("You are on the board as %s. To change that: %s", me.Name, p.line("name NEW"))
		_ = account.MarkNameAsked(p.ctx()) // at worst they are asked again
	}
}

// soloAct is a run, whose clock and ghost it keeps going.
type soloAct struct {
	seated
	run *play.Run
}

func (s *session) playSolo(run *play.Run, err error) error {
	if err != nil {
		return err
	}
	terms := run.Terms()
	stage := s.stage(narrate.Scene{Game: terms.Game, Mode: terms.Setup.Mode, Ghost: terms.Ghost})
	a := &soloAct{seated: seated{stage: stage, seat: run}, run: run}
	return a.play(a)
}

func (a *soloAct) advance(now time.Time) (alarm time.Time, finished bool) {
	a.run.Expire()
	if ghost := a.run.Terms().Ghost; ghost != nil {
		ghost.CatchUp(a.run.Elapsed())
	}
	alarm, finished = a.seated.advance(now)
	return sooner(alarm, a.run.Frames().Get().Due), finished
}

// arenaAct is a visit to the arena, where any line brings a dead snake back.
type arenaAct struct {
	patient
	field *live.ArenaSeat
}

func (s *session) playArena() error {
	seat, err := s.visit.Arena(s.front())
	if err != nil {
		return err
	}
	stage := s.stage(narrate.Scene{Game: s.visit.Show().Game, Mode: engine.Arena})
	a := &arenaAct{patient: patient{seated: seated{stage: stage, seat: seat}}, field: seat}
	return a.play(a)
}

func (a *arenaAct) hear(in input) {
	if in.kind == typed {
		a.field.Respawn()
	}
	a.patient.hear(in)
}
