package cli

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

func join(s *session) error {
	if names.Key(s.call.Text()) == "" {
		return s.call.Command.CheckOperands(nil)
	}
	code, nickname := s.call.Text(), s.call.Value(asFlag)
	// The player's own shell has taken the quotes off "Mary Jane", so what follows a whole code is more of the nickname.
	if first := s.call.Operand(0); nickname != "" && utf8.RuneCountInString(first) > len("7KMW-") {
		code, nickname = first, strings.Join(append([]string{nickname}, s.call.Operands[1:]...), " ")
	}
	if nickname == "" && s.visit.Player().Guest && s.front() == game.Plain && !s.terminal.TTY && !s.call.Has(cmdline.Plain) {
		// A forgotten -t must not put a pupil in under a name that nobody knows.
		return cmdline.Usagef("to be asked for a nickname, run: %s\nFor line mode, add --as NICK or --plain.", s.arcade.JoinCommand(names.Printable(code), "", true))
	}
	return joinContest(s, code, nickname)
}

func joinContest(s *session, code, nickname string) error {
	return open(s, service.Opening{Contest: code, Nickname: nickname, Join: true}, func() error {
		opened, err := s.visit.OpenContest(code)
		if err != nil {
			return err
		}
		defer opened.Close()
		e := &lineEntrant{lineMode: newLineMode(s, game.Story{Game: opened.Game, Mode: opened.Standings().Mode}), contest: opened, wantsGame: true}
		if nickname == "" && s.visit.Player().Guest && !s.json() && !opened.Entered && !opened.Standings().Over(time.Now()) {
			e.aside("Type a nickname. If you were cut off, type the same one again.")
		} else if err := e.join(nickname); err != nil {
			return err
		}
		return e.play()
	})
}

// lineEntrant is a player in a contest, in line mode: before the start, in a
// game, between attempts, and until the last scores are in.
type lineEntrant struct {
	*lineMode
	contest *service.Contest
	// place is nil until there is a nickname. moved relays its signal until stopTurns.
	place     *service.Place
	stopTurns func()
	// player is nil unless a game is in play. moved then relays its signal too, until stopRelay.
	player    *linePlayer
	moved     feed.Signal
	stopRelay func()
	// held is what was piped in before the start.
	held                                  []input
	wantsGame, warned, leaving, hasPlayed bool
	failed                                error
}

func (e *lineEntrant) join(nickname string) (err error) {
	if e.place, err = e.contest.Join(nickname); err != nil {
		return err
	}
	e.terminal.Mark(term.Bookmark{Path: service.PagePath("join", e.place.Code), Nickname: e.place.Nickname, Busy: true})
	e.stopTurns = e.place.Turned().Listen(e.moved.Notify)
	contest := e.place.Standings().Contest
	if e.place.Returned {
		e.aside("Welcome back, %s.", e.place.Nickname)
	} else {
		e.aside("You are in the contest as %s. It is %s, for %s. %s", e.place.Nickname, e.arcade.ContestTitle(contest), phrase.Length(contest.Length), e.place.Game.ContestTerms())
	}
	if contest.Starts.IsZero() {
		e.aside("Waiting for the host to start it. Type quit to leave.")
	}
	return nil
}

func (e *lineEntrant) play() error {
	if e.loop(e, &e.moved, e.visit.Lag.Changed()); e.place == nil {
		return domain.Refusal("you gave no nickname, so you have not joined")
	}
	defer e.place.Leave()
	if e.stopTurns(); e.player != nil {
		e.endGame()
	}
	return cmp.Or(e.failed, e.place.Lost())
}

func (e *lineEntrant) advance(now time.Time) (alarm time.Time, finished bool) {
	if e.place == nil {
		return alarm, e.leaving
	}
	if phase, _ := e.place.Phase(now); e.wantsGame && phase == domain.Underway && e.place.Lost() == nil && !e.leaving {
		e.beginGame()
	}
	if e.player != nil {
		alarm, finished := e.player.advance(time.Now())
		if !finished {
			return alarm, false
		}
		e.endGame()
	}
	phase, until := e.place.Phase(time.Now())
	switch {
	case e.leaving || e.failed != nil || e.place.Lost() != nil:
		return until, true
	case phase == domain.Finished:
		e.tellEnd()
		return until, true
	case phase == domain.CountingDown && !e.warned:
		e.warned = true
		e.story.Say("Get ready.")
	case phase == domain.Underway && e.wantsGame:
		return now, false
	}
	return until, false
}

func (e *lineEntrant) beginGame() {
	seat, err := e.place.Play(e.front())
	if e.wantsGame = false; err != nil {
		if phase, _ := e.place.Phase(time.Now()); phase == domain.Underway {
			e.failed = err
		}
		return
	}
	e.story = game.Story{Out: e.story.Out, JSON: e.story.JSON, Game: e.story.Game, Mode: e.story.Mode}
	e.player, e.hasPlayed = &linePlayer{lineMode: e.lineMode, seat: seat, live: e.visit.LiveGame(), held: e.held}, true
	e.held, e.stopRelay = nil, seat.Changed().Listen(e.moved.Notify)
	if !e.place.Returned || seat.Terms().Resumed {
		e.player.ring()
	}
	e.story.Say("%s left.", phrase.Length(time.Until(e.place.Standings().Ends).Round(time.Second)))
}

func (e *lineEntrant) endGame() {
	p := e.player
	e.stopRelay()
	if e.player = nil; e.out.Flush() != nil {
		e.visit.End(nil)
	}
	if p.exhausted {
		e.visit.InputEnded()
	}
	result := e.visit.Release()
	e.story.Tell(p.seat.Frame())
	e.story.End(result)
	if parting := e.arcade.Parting(result, e.front()); parting != "" && e.place.Lost() == nil {
		e.aside("%s", parting)
	}
	phase, _ := e.place.Phase(time.Now())
	// A program plays from start to over, and joins again for another attempt.
	switch e.leaving = p.leaving || result.GoesOn() || e.json(); {
	case result.Unsaved != "":
		e.failed = domain.Refusal(result.Unsaved)
	case e.leaving || phase != domain.Underway || e.place.Lost() != nil:
	case e.place.Game.Contest == nil:
		e.story.Say("Press Enter for another attempt, or type quit. Your best attempt counts.")
	default:
		e.story.Say("You have finished. The results come when the contest ends.")
	}
}

func (e *lineEntrant) tellEnd() {
	mine, of := e.place.Mine()
	if !e.hasPlayed {
		e.failed = domain.Refusal("the contest has ended")
		return
	}
	e.story.Say("The contest is over. You scored %d, and your rank is %d of %d.", mine.Score, mine.Rank, of)
	if leaders := leadersText(e.place.Standings()); leaders != "" {
		e.story.Say("%s.", leaders)
	}
	if e.story.Say("All results: %s", e.line("contest results "+e.place.Code)); e.place.Game.Contest != nil {
		e.story.Say("Solutions: %s", e.line("contest review "+e.place.Code))
	}
}

func (e *lineEntrant) hear(in input) {
	ends := in.kind == quit || in.kind == exhausted
	if e.place == nil {
		if e.leaving = ends; !ends && names.Key(in.text) != "" {
			if err := e.join(in.text); err != nil {
				e.aside("%s Type a nickname, or quit.", phrase.Sentence(e.visit.Explain(err)))
			}
		}
		return
	}
	switch phase, _ := e.place.Phase(time.Now()); {
	case e.player != nil:
		e.player.hear(in)
	case phase > domain.Underway:
	case e.hasPlayed && ends:
		e.leaving = true
	case e.hasPlayed:
		e.wantsGame = e.place.Game.Contest == nil && in.kind == typed && names.Key(in.text) == ""
	case in.kind == quit && len(e.held) == 0:
		e.leaving, e.failed = true, e.place.Withdraw()
	case !ends && (e.terminal.TTY || names.Key(in.text) == ""):
		// An impatient Enter must not give the first question away.
		e.story.Say("It has not started yet.")
	case len(e.held) < mostHeld || ends && len(e.held) == mostHeld:
		e.held = append(e.held, in)
	}
}
