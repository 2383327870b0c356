package cli

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/engine"
)

// front is how this session plays.
func (s *session) front() game.Front {
	switch {
	case s.json():
		return game.JSON
	case s.terminal.CanDraw() && !s.call.Has(cmdline.Plain):
		return game.FullScreen
	}
	return game.Plain
}

// open runs the full screen where that is the front, and otherwise line mode.
func open(s *session, opening service.Opening, lineMode func() error) (err error) {
	if s.front() == game.FullScreen {
		s.drew, err = true, s.fullScreen(s.visit, s.terminal, opening)
	} else {
		err = lineMode()
	}
	// A session that moves gets its code at the end, from the node that has its connection.
	if _, moves := errors.AsType[service.Elsewhere](err); !moves && !s.visit.Relayed {
		offerPartingCode(s)
	}
	return cmp.Or(s.visit.Dismissal(), err)
}

func lobby(s *session) error {
	if err := s.visit.DuelElsewhere(); err != nil && s.front() == game.FullScreen {
		return err
	}
	return open(s, service.Opening{}, func() error {
		s.ignoreInput()
		if s.terminal.Browser {
			s.out.Say("%s", strings.TrimSpace(s.arcade.Name+"\n"+s.arcade.Welcome))
			var games []string
			for _, def := range s.arcade.Games {
				games = append(games, def.Name)
			}
			s.out.Say("To play, type a game's name: %s. For the boards, type top.", strings.Join(games, ", "))
			return nil
		}
		if s.terminal.TTY {
			s.out.Say("This terminal cannot draw the lobby, but every command below works on it.\n")
		}
		return overview(s)
	})
}

func playGame(s *session, def *game.Definition) (err error) {
	request := service.Request{Game: def.Name, Mode: s.call.Value(modeFlag), Options: map[string]int{}}
	if typed := s.call.Value(seedFlag); typed != "" {
		seed, err := strconv.ParseUint(names.Key(typed), 10, 64)
		if err != nil {
			return cmdline.Usagef("--seed is a whole number from 0 to 18446744073709551615, not %s", names.Quote(typed))
		}
		request.Seed = &seed
	}
	for _, option := range def.Options {
		if flag := optionFlag(option); s.call.Has(flag) {
			if request.Options[option.Name], err = s.call.Number(flag, option.Most, 0); err != nil {
				return err
			}
		}
	}
	return play(s, request)
}

func play(s *session, request service.Request) error {
	terms, err := s.arcade.Check(request)
	switch {
	case err != nil:
		return misuse(err)
	case terms.Room != "" && s.arcade.Local():
		return errAlone("a room")
	case terms.Attempt && terms.Game.Pacing != game.Ticked && s.front() == game.Plain && !s.call.Has(cmdline.Plain):
		// A forgotten -t must not use the day's one attempt up.
		return cmdline.Usagef("the daily has one attempt, so say how to play it: on a terminal with %s, or in line mode with --plain or --json",
			s.arcade.PlayCommand(terms.Game.Name, terms.Mode, ""))
	}
	return open(s, service.Opening{Play: &request}, func() error { return playLines(s, request) })
}

func duel(s *session) error {
	request := service.Request{Game: s.call.Operand(0), Mode: engine.Duel, Room: s.call.Value(roomFlag)}
	if s.call.Has(botFlag) {
		var err error
		if request.Bot, err = service.BotStrength(s.call.Value(botFlag)); err != nil {
			return misuse(err)
		}
	}
	return play(s, request)
}

func resume(s *session) error {
	if err := s.visit.DuelElsewhere(); err != nil {
		return err
	}
	held, err := s.visit.NextToResume(s.terminal.Held)
	if err != nil {
		return err
	}
	if held.Entrant.Contest != "" {
		return joinContest(s, held.Entrant.Contest, "")
	}
	// A forgotten -t must not end the run. One that moves by ticks refuses line mode anyway.
	if def, err := s.arcade.Game(held.Game); err == nil && def.Pacing != game.Ticked && s.front() == game.Plain && !s.call.Has(cmdline.Plain) && !held.InLines {
		return cmdline.Usagef("say how to go on with your %s run: on a terminal with %s, or in line mode with --plain",
			held.Game, s.arcade.Command("resume", true))
	}
	request := service.Request{Game: held.Game, Mode: held.Mode, Resume: held.ID}
	return open(s, service.Opening{Play: &request}, func() error { return playLines(s, request) })
}

func daily(s *session) error {
	if len(s.call.Operands) > 0 {
		return play(s, service.Request{Game: s.call.Operand(0), Mode: engine.Daily})
	}
	s.ignoreInput()
	today, err := s.visit.Today()
	switch {
	case err != nil:
		return err
	case s.json():
		return cmdline.WriteJSON(&s.out, struct {
			Date    string   `json:"date"`
			Streak  int      `json:"streak"`
			Played  []string `json:"played"`
			Card    string   `json:"card"`
			Squares string   `json:"squares"`
		}{string(today.Day), today.Streak, today.Played, today.Card, today.Squares})
	}
	s.out.Say("Today is %s, in %s. Your streak is %s.", today.Day, s.arcade.Calendar().ZoneWords(), phrase.Count(today.Streak, "day", "days"))
	for _, def := range game.With(s.arcade.Games, engine.Daily) {
		switch run, claimed := today.Attempts[def.Name]; {
		case !claimed:
			s.out.Say("%s is waiting: %s", def.Title, s.arcade.PlayCommand(def.Name, engine.Daily, ""))
		case slices.Contains(today.Held, def.Name):
			s.out.Say("%s is not finished: %s", def.Title, s.arcade.PlayCommand(def.Name, engine.Daily, ""))
		case run.ID == "":
			s.out.Say("%s: your attempt is used.", def.Title)
		default:
			s.out.Say("%s: you scored %d, in run %s.", def.Title, run.Score, run.ID)
		}
	}
	card := today.Card
	if s.front() == game.FullScreen && s.terminal.Env.Unicode() {
		card = today.Squares
	}
	s.out.Say("\nTo share:\n%s", card)
	return nil
}

// openOperand refuses an operand that is there but blank, which in an opening would mean the lobby.
func openOperand(s *session, opening service.Opening, lineMode func() error) error {
	if names.Key(s.call.Operand(0)) == "" {
		return s.call.Command.CheckOperands(nil)
	}
	return open(s, opening, lineMode)
}

func challenge(s *session) error {
	request := service.Request{Challenge: s.call.Operand(0)}
	return openOperand(s, service.Opening{Play: &request}, func() error { return playLines(s, request) })
}

func replay(s *session) error {
	id := s.call.Operand(0)
	return openOperand(s, service.Opening{Replay: id}, func() error { return replayLines(s, id) })
}

func watch(s *session) error {
	name := s.call.Operand(0)
	return openOperand(s, service.Opening{Watch: name}, func() error { return watchLines(s, name) })
}
