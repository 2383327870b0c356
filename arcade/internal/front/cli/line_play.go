package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine"
)

// mostHeld is how many lines can wait for a shared game to start.
const mostHeld = 32

// linePlayer is a player in line mode. Input that comes before the game can
// take it is held, so that moves which are piped in at once are not lost.
type linePlayer struct {
	*lineMode
	seat game.Seat
	live *service.LiveGame

	// callBack is set while the player waits for a person, and may be looking elsewhere.
	callBack bool
	held     []input
	watchers int
	// These are set once each has been said.
	dropped, botOffered, slow bool
	opponentUntil             time.Time
	leaving, exhausted        bool
	failed                    error

	// invitation is set if the duel came of one.
	invitation *service.Invitation
	againstBot bool
	rematch    rematch
	news       lineNews
}

// playLines plays a game, and tells its end once the run is stored.
func playLines(s *session, request service.Request) error {
	seat, err := s.visit.Play(request, s.front())
	if err != nil {
		return offerToWatch(s, err)
	}
	terms := seat.Terms()
	p := &linePlayer{lineMode: newLineMode(s, game.Story{Game: terms.Game, Mode: terms.Mode}), seat: seat, live: s.visit.LiveGame()}
	p.invitation, p.againstBot = s.visit.FollowInvitation(seat), terms.Bot != ""
	s.terminal.Mark(term.Bookmark{Busy: true, Held: terms.Held})
	p.introduce(request)
	p.loop(p, seat.Changed(), &p.live.Audience, s.visit.Lag.Changed(), &s.visit.News)
	// Saving may take a while. A client that cannot be written to has been cut off.
	if s.out.Flush() != nil {
		s.visit.End(nil)
	}
	if p.exhausted && (terms.Resumed || terms.Attempt && !p.json()) {
		s.visit.InputEnded()
	}
	result := s.visit.Release()
	p.noteRematch(seat.Frame())
	p.story.Tell(seat.Frame())
	if p.waitingForOpponent() && p.failed == nil {
		p.aside("You left before an opponent came.")
	}
	if p.rematch.after == nil {
		p.failed = cmp.Or(p.tellResult(result), p.failed)
	}
	p.tellNews(seat.Frame())
	p.news.markTold(s)
	return p.failed
}

func (p *linePlayer) introduce(request service.Request) {
	s, seat, terms := p.session, p.seat, p.seat.Terms()
	switch {
	case terms.Resumed:
		p.aside("%s", strings.TrimSpace("Going on with your run. "+seat.Frame().ClockNews()))
	case terms.Mode != engine.Duel, request.Bot != "":
	case s.arcade.Local():
		p.aside("Nobody else can join local play, so a bot will.")
	case seat.Frame().View != nil:
	case p.invitation != nil:
		if p.invitation.SentBy(s.visit) {
			p.aside("You have invited %s. Waiting for the answer; type quit to stop.", p.invitation.To())
		}
	case terms.Room != "":
		p.aside("Waiting in room %s. Your friend runs: %s", terms.Room, s.arcade.PlayCommand(terms.Game.Name, terms.Mode, terms.Room))
		if link := s.arcade.PlayLink(service.PlayPath(terms.Game.Name, terms.Mode, terms.Room)); link != "" {
			p.aside("Or, in a browser: %s", link)
		}
	default:
		p.aside("Waiting for an opponent. Type quit to stop.")
	}
	if p.callBack = terms.Mode == engine.Duel && seat.Frame().View == nil; p.callBack && p.invitation == nil {
		p.aside("To play a bot instead, type bot easy, bot medium or bot hard.")
	}
	if terms.Mode == engine.Duel && !p.json() && !p.staysAfterDuel() {
		p.aside("To play again afterwards, type rematch at any time before the end.")
	}
}

func (p *linePlayer) waitingForOpponent() bool {
	return p.story.Mode == engine.Duel && !p.story.Begun()
}

func (p *linePlayer) advance(now time.Time) (alarm time.Time, finished bool) {
	if p.invitation != nil && !p.story.Begun() {
		if unmet := p.invitation.Unmet(); unmet != nil && p.seat.Frame().View == nil {
			p.failed, p.leaving = unmet, true
		}
	}
	frame := p.tell()
	for len(p.held) > 0 && p.story.Ready() && !frame.Ended && !p.leaving {
		p.send(p.held[0])
		p.held, frame = p.held[1:], p.tell()
	}
	p.tellOfLinks(frame, now)
	if watchers := p.live.Watchers(); watchers != p.watchers {
		if p.watchers = watchers; watchers > 0 {
			p.aside("%d watching. To stop that: %s", watchers, p.line("settings watchers off"))
		}
	}
	if frame.Ended && p.staysAfterDuel() {
		alarm, finished = p.betweenMatches(frame, now)
		p.tellNews(frame)
		return alarm, finished
	}
	if !frame.Ended {
		p.tellNews(frame)
	}
	alarm, finished = p.story.Remind(now), frame.Ended || p.leaving
	if p.waitingForOpponent() && !p.botOffered && !finished && p.invitation == nil {
		if p.botOffered = !now.Before(frame.Due); !p.botOffered {
			return frame.Due, false
		}
		p.aside("Nobody has come yet. Type bot for an unrated match against a bot, or keep waiting.")
	}
	return alarm, finished
}

func (p *linePlayer) tell() game.Frame {
	frame := p.seat.Frame()
	if frame.Stored != nil {
		<-frame.Stored
		frame = p.seat.Frame()
	}
	if p.callBack && frame.View != nil {
		p.callBack = false
		p.ring()
	}
	p.noteRematch(frame)
	p.story.Tell(frame)
	return frame
}

// ring is only for a person at a terminal. The bell draws nothing, and is no escape code.
func (p *linePlayer) ring() {
	if p.terminal.TTY && !p.json() && !p.visit.Player().Settings.EffectsOff {
		fmt.Fprint(&p.out, "\a")
	}
}

// tellOfLinks speaks of a connection that is slow, or of an opponent's that is lost.
func (p *linePlayer) tellOfLinks(frame game.Frame, now time.Time) {
	if warning := service.LagWarning(p.visit.Lag.Status().Shown); warning != "" && !p.slow && !p.json() {
		p.slow = true
		p.aside("%s.", warning)
	}
	if until := frame.OpponentUntil; !until.IsZero() && p.opponentUntil.IsZero() {
		p.aside("%s", game.OpponentAway(p.story.Who(1-frame.Seat), until.Sub(now)))
	}
	p.opponentUntil = frame.OpponentUntil
}

func (p *linePlayer) hear(in input) {
	if p.hearRematch(in) {
		return
	}
	if p.story.Ready() || p.rematch.after != nil {
		p.send(in)
		return
	}
	ends, inDuel := in.kind == quit || in.kind == exhausted, p.story.Mode == engine.Duel
	word, rest, _ := strings.Cut(names.Key(in.text), " ")
	switch {
	case inDuel && ends && len(p.held) == 0, in.kind == quit && p.waitingForOpponent():
		p.leaving = true
	case inDuel && in.kind == typed && word == "bot" && p.invitation == nil:
		p.playBot(cmp.Or(rest, string(engine.Medium)), in.at)
	case inDuel && in.kind == typed && word == "":
		// An impatient Enter must not give the first hand away.
	case len(p.held) < mostHeld || ends && len(p.held) == mostHeld:
		p.held = append(p.held, in)
	case !ends && !p.dropped:
		p.dropped = true
		p.aside("Only %d lines can wait for the start. The rest are dropped.", mostHeld)
	}
}

func (p *linePlayer) playBot(typed string, at time.Time) {
	strength, err := service.BotStrength(typed)
	if err != nil {
		p.aside("%s", phrase.Sentence(err.Error()))
		return
	}
	p.failed = p.seat.Send(game.Input{Action: game.PlayBot, Bot: strength, At: at})
	p.callBack, p.leaving, p.againstBot = false, p.failed != nil, true
}

func (p *linePlayer) send(in input) {
	switch in.kind {
	case typed:
		if err := p.seat.Send(game.Input{Action: game.Move, Text: in.text, At: in.at}); err != nil {
			p.story.Invalid(err)
		}
	case overlong:
		p.story.Invalid(fmt.Errorf("that line is too long: the limit is %d bytes", term.MaxLine))
	case quit, exhausted:
		p.leaving, p.exhausted = true, in.kind == exhausted
	}
}

func (p *linePlayer) tellResult(result game.Result) error {
	p.arcade.AwaitRanks(p.visit.Context(), &result.Saved)
	run, say := result.Run, p.story.Say
	coach := p.story.End(result)
	if parting := p.arcade.Parting(result, p.front()); parting != "" {
		if p.aside("%s", parting); result.GoesOn() {
			return nil
		}
	}
	mine := p.visit.Standing(service.BoardFor(p.story.Game, run))
	switch {
	case result.Rating != 0:
		say("Your rating went from %d to %d.", result.RatingBefore, result.Rating)
	case result.NewBest:
		say("A new best. Your rank is %d%s.", mine.Rank, mine.When())
	case run.ID != "" && mine.Rank > 0 && mine.Board.Mode == run.Mode:
		say("Your best%s is %d. Your rank is %d%[1]s.", mine.When(), mine.Score, mine.Rank)
	}
	if result.Note != "" {
		say("%s", phrase.Sentence(result.Note))
	}
	if coach != nil && p.visit.Context().Err() == nil {
		coach()
	}
	switch {
	case result.Unsaved != "":
		return domain.Refusal(result.Unsaved)
	case run.ID == "" || p.json():
		return nil
	case p.visit.ShouldAskName(run):
		say("You are on the board as %s. To change that: %s", p.visit.Player().Name, p.line("name NEW"))
		p.visit.MarkNameAsked()
	}
	if run.Challenged != "" {
		p.tellOfAttempts(run)
	}
	if run.Mode == engine.Daily {
		say("Your share card: %s", p.line("daily"))
	}
	if link := p.arcade.RunLink(run); link != "" {
		say("This run on the web: %s", link)
	}
	switch line, challenge := p.arcade.ShareCommand(run); {
	case challenge:
		say("A friend can race this run with: %s", line)
	case p.terminal.Browser:
		say("To see it again: %s", p.line("replay "+run.ID))
	default:
		say("To see it again: %s", line)
	}
	return nil
}
