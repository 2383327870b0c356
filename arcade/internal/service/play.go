package service

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/run"
	"example.com/arcade/engine"
)

// MaxRoom is the most characters of a room code.
const MaxRoom = 32

// Request is a game as a player asks for it: solo, a daily, a duel or the arena.
type Request struct {
	// Mode is classic if empty, unless an option implies another.
	Game, Mode string
	// Seed is nil for a secret one.
	Seed *uint64
	// Options are the game's own, by name.
	Options map[string]int
	// Room is for a duel; with none, anyone will do.
	Room string
	// Bot asks for a duel against a bot, and never a person.
	Bot engine.Strength
	// Challenge is the ID of a run to race, and stands for all the rest.
	Challenge string
	// Resume is the ID of a Resumable run to go on with, and likewise.
	Resume string
}

// Opening is where a session starts. It names at most one thing; the zero value is the lobby.
type Opening struct {
	Play *Request
	// Replay is a run's ID, and Watch a player's name.
	Replay, Watch string
	// Invite names whom to invite to the duel of Play.
	Invite string
	// OverLobby has a refusal shown in the lobby, where it would end the session. News is shown there too.
	OverLobby bool
	News      string
	// Admin is the admins' page.
	Admin bool
	// Contest is the code of one to show, or with Join to play in, under a Nickname if one is given.
	Contest, Nickname string
	Join              bool
}

// Check reports what is wrong with a request, as opposed to what keeps a
// visitor from playing it now, or gives its terms.
func (s *Service) Check(request Request) (game.Terms, error) {
	terms, _, err := s.resolve(request)
	return terms, err
}

func (s *Service) resolve(request Request) (terms game.Terms, setup engine.Setup, err error) {
	def, err := s.Game(request.Game)
	if err != nil {
		return terms, setup, err
	}
	for _, option := range def.Options {
		if request.Options[option.Name] != 0 {
			request.Mode = cmp.Or(request.Mode, option.Mode)
		}
	}
	mode, err := def.FindMode(request.Mode)
	if err != nil {
		return terms, setup, err
	}
	terms = game.Terms{Game: def, Mode: mode.Name, Attempt: mode.Name == engine.Daily}
	setup = engine.Setup{Game: def.Name, Mode: mode.Name, Version: def.VersionOf(mode.Name), Seed: s.runs.NewSeed()}
	chosen := ""
	for _, name := range slices.Sorted(maps.Keys(request.Options)) {
		i := slices.IndexFunc(def.Options, func(option game.Option) bool { return option.Name == name })
		if i < 0 {
			return terms, setup, domain.Refusef("%s has no option %s", def.Name, names.Quote(name))
		}
		if only := def.Options[i].Mode; only != "" && only != mode.Name {
			return terms, setup, domain.Refusef("the %s can be chosen only in the %s mode", name, only)
		}
		if value, most := request.Options[name], def.Options[i].Most; value < 1 || value > most {
			return terms, setup, domain.Refusef("the %s must be from 1 to %d, not %d", name, most, value)
		}
		chosen, setup = name, setup.WithOption(name, request.Options[name])
	}
	if request.Seed != nil {
		chosen, setup.Seed = "seed", engine.NumberedSeed(*request.Seed)
	}
	switch {
	case chosen != "" && mode.Shared:
		return terms, setup, domain.Refusef("%s is played with others, so it takes no %s", mode.Name, chosen)
	case chosen != "" && terms.Attempt:
		return terms, setup, domain.Refusef("the daily is the same for everyone: it takes no %s", chosen)
	case request.Seed != nil, chosen != "" && mode.Ranked:
		terms.Unranked = "you chose the " + chosen
	case !mode.Ranked:
		terms.Unranked = mode.Name + " has no board"
	}
	if _, err := def.New(setup); err != nil {
		return terms, setup, domain.Refusal(err.Error())
	}
	switch {
	case request.Bot != "" && request.Room != "":
		err = domain.Refusal("a duel is against a bot or in a room, not both")
	case request.Room != "":
		terms.Room, err = roomCode(request.Room)
	case mode.Name != engine.Duel:
	case request.Bot != "":
		terms.Bot, err = BotStrength(string(request.Bot))
	case s.Local():
		terms.Bot = engine.Medium // nobody else can come
	}
	return terms, setup, err
}

// BotStrength reads a strength as a player types it.
func BotStrength(typed string) (engine.Strength, error) {
	if strength := engine.Strength(names.Key(typed)); slices.Contains(engine.Strengths(), strength) {
		return strength, nil
	}
	return "", domain.Refusef("a bot is easy, medium or hard, not %s", names.Quote(typed))
}

// roomCode is a code as it is compared and shown.
func roomCode(typed string) (string, error) {
	room := strings.Join(strings.Fields(names.Key(typed)), "-")
	foreign := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '-' && r != '_' }
	if room == "" || utf8.RuneCountInString(room) > MaxRoom || strings.ContainsFunc(room, foreign) {
		return "", domain.Refusef("a room code is 1 to %d letters, digits, - or _", MaxRoom)
	}
	return room, nil
}

// Play gives up the visitor's last seat and takes a new one. It may wait.
func (v *Visit) Play(request Request, front game.Front) (game.Seat, error) {
	s := v.Service
	terms, setup, ghost, err := v.prepare(request, front)
	if err != nil {
		return nil, err
	}
	held, resumes, err := v.toResume(request, terms, front)
	if err != nil {
		return nil, err
	}
	if terms.Mode == engine.Duel && !resumes {
		return v.duel(terms, front)
	}
	return v.sit(front, func(player run.Player) (run.Seat, error) {
		switch {
		case resumes:
			return s.runs.Resume(v.ctx, player, held)
		case terms.Mode == engine.Arena:
			return s.runs.Arena(player, terms), nil
		}
		return s.runs.Solo(v.ctx, player, terms, setup, ghost)
	})
}

// sit gives up the visitor's last seat for the one that take makes.
func (v *Visit) sit(front game.Front, take func(run.Player) (run.Seat, error)) (game.Seat, error) {
	s := v.Service
	// A shutdown waits for this start. While mu is held the visit cannot finish
	// leaving, so the shutdown's wait has not already ended.
	v.mu.Lock()
	err := context.Cause(v.ctx)
	if err == nil {
		s.unsaved.Add(1)
		defer s.unsaved.Done()
	}
	v.mu.Unlock()
	if err != nil {
		return nil, err
	}
	v.Release()
	if err := v.account.AllowRun(); err != nil {
		s.Refused("run_rate")
		return nil, err
	}
	seat, err := take(run.Player{Account: v.account, Front: front, Lag: v.Lag, CanReturn: v.canReturn(), ClosedOut: v.closedOut})
	if err != nil {
		return nil, err
	}
	resumed := seat.Terms().Resumed
	if !resumed {
		v.endHeld()
	}
	return seat, v.own(s.list(seat, v.account), resumed)
}

// own makes a game the visit's. If the visit has ended meanwhile, or has
// taken another seat, nobody else would give up the one that is left over.
func (v *Visit) own(live *LiveGame, resumed bool) error {
	v.mu.Lock()
	err := context.Cause(v.ctx)
	if err == nil {
		live, v.live = v.live, live
	}
	v.mu.Unlock()
	if err != nil && resumed {
		live.seat.Hold() // the player has not seen it, so they cannot have meant to end it
	}
	v.release(live)
	return err
}

// prepare settles the terms for this visitor, on this front.
func (v *Visit) prepare(request Request, front game.Front) (terms game.Terms, setup engine.Setup, ghost *game.Tape, err error) {
	if request.Resume != "" {
		return terms, setup, nil, nil
	}
	if request.Challenge != "" {
		if ghost, err = v.Replay(request.Challenge); err != nil {
			return terms, setup, nil, err
		}
		if mode, _ := ghost.Game.Mode(ghost.Run.Mode); mode.Shared {
			err = domain.Refusef("that %s run depended on other players, so it has no ghost; you can replay it", mode.Name)
		} else if !CanBeChallenged(ghost.Run) {
			err = domain.Refusal("that run was in a contest, so it has no ghost; you can replay it")
		}
		return game.Terms{Game: ghost.Game, Mode: ghost.Run.Mode, Day: ghost.Run.Day, Unranked: "a challenge is on a known seed"}, ghost.Setup(), ghost, err
	}
	if terms, setup, err = v.Service.resolve(request); err != nil {
		return terms, setup, nil, err
	}
	mode, _ := terms.Game.Mode(terms.Mode)
	switch unhurried := terms.Game.Pacing == game.Ticked && front != game.FullScreen && !mode.Shared; {
	case mode.Name == engine.Duel:
		err = v.Service.checkNoRestart()
	case unhurried && terms.Attempt:
		err = domain.Refusef("the daily %s is played against the clock, on a terminal: %s", terms.Game.Title, v.Service.PlayCommand(setup.Game, setup.Mode, ""))
	case unhurried:
		terms.Unranked = "in line mode the game waits for each move"
	case terms.Attempt && v.Player().Guest:
		terms.Unranked = "guests play the daily for fun"
	}
	return terms, setup, nil, err
}
