package cli

import (
	"cmp"
	"strconv"

	"example.com/arcade/arcade/internal/hall"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

const customMode = guess.Custom

// front is how this session plays.
func (s *session) front() play.Front {
	switch {
	case s.json():
		return play.JSON
	case s.term.CanDraw() && !s.call.has(plainFlag):
		return play.Screen
	}
	return play.Plain
}

// open runs the full screen where that is the front, and otherwise line mode.
func (s *session) open(opening hall.Opening, lineMode func() error) (err error) {
	if s.front() == play.Screen {
		err = s.FullScreen(s.visit, s.term, opening)
	} else {
		err = lineMode()
	}
	if s.ctx().Err() != nil {
		s.visit.Close() // waits for the save, which a guest's claim depends on
	}
	s.offerClaim()
	return cmp.Or(s.dismissal(), err)
}

func (s *session) lobby() error {
	if s.visit == nil {
		return s.overview()
	}
	return s.open(hall.Opening{}, func() error {
		s.ignoreInput()
		if s.term.TTY {
			s.say("This terminal cannot draw the lobby, but every command below works on it.\n")
		}
		return s.overview()
	})
}

func (s *session) game(game play.Game) error {
	choice, err := s.choose(game)
	if err != nil {
		return err
	}
	mode, err := hall.Mode(game, choice.Mode)
	switch {
	case err != nil:
		return misuse(err)
	case !mode.Shared:
		choice.Mode = mode.Name
		return s.solo(game, choice)
	case choice.Seed != nil || choice.Speed != 0 || choice.Digits != 0 || choice.Tries != 0:
		return usagef("%s is played with others, so it takes no seed, speed, digits or tries", mode.Name)
	case mode.Name == engine.Arena:
		return s.arena()
	}
	return s.duelIn(game)
}

func (s *session) choose(game play.Game) (choice hall.Choice, err error) {
	const mostSpeed, mostDigits, mostTries = 30, 10, 20
	choice = hall.Choice{Game: game.Name, Mode: s.call.flags[modeFlag]}
	if typed, given := s.call.flags[seedFlag]; given {
		seed, err := strconv.ParseUint(names.Key(typed), 10, 64)
		if err != nil {
			return choice, usagef("--seed is a whole number from 0 to 18446744073709551615, not %s", quote(typed))
		}
		choice.Seed = &seed
	}
	if choice.Speed, err = s.call.number(speedFlag, mostSpeed, 0); err != nil {
		return choice, err
	}
	if choice.Digits, err = s.call.number(digitsFlag, mostDigits, 0); err != nil {
		return choice, err
	}
	if choice.Tries, err = s.call.number(triesFlag, mostTries, 0); err != nil {
		return choice, err
	}
	if choice.Digits != 0 || choice.Tries != 0 {
		choice.Mode = cmp.Or(choice.Mode, customMode)
	}
	return choice, nil
}

func (s *session) solo(game play.Game, choice hall.Choice) error {
	if err := s.visit.Hall.Check(choice); err != nil {
		return misuse(err)
	}
	// A forgotten -t must not use the day's one attempt up.
	if choice.Mode == engine.Daily && !game.Stepped && s.front() == play.Plain && !s.call.has(plainFlag) {
		return usagef("the daily has one attempt, so say how to play it: on a terminal with %s, or in line mode with --plain or --json",
			s.visit.Hall.Command("daily "+game.Name, true))
	}
	return s.open(hall.Opening{Solo: &choice}, func() error { return s.playSolo(s.visit.Start(choice, s.front())) })
}

func (s *session) daily() error {
	if len(s.call.operands) == 0 {
		s.ignoreInput()
		return s.today()
	}
	game, err := s.visit.Hall.Game(s.call.operand(0))
	if err != nil {
		return misuse(err)
	}
	return s.solo(game, hall.Choice{Game: game.Name, Mode: engine.Daily})
}

func (s *session) today() error {
	today, err := s.visit.Today()
	switch {
	case err != nil:
		return err
	case s.json():
		return writeJSON(s.out(), struct {
			Date   string   `json:"date"`
			Streak int      `json:"streak"`
			Played []string `json:"played"`
			Card   string   `json:"card"`
		}{string(today.Day), today.Streak, today.Played, today.Card})
	}
	s.say("Today is %s, in UTC. Your streak is %s.", today.Day, phrase.Count(today.Streak, "day", "days"))
	for _, game := range s.visit.Hall.Games {
		switch run, claimed := today.Attempts[game.Name]; {
		case !claimed:
			s.say("%s is waiting: %s", game.Title, s.visit.Hall.Command("daily "+game.Name, true))
		case run.ID == "":
			s.say("%s: your attempt is used.", game.Title)
		default:
			s.say("%s: you scored %d, in run %s.", game.Title, run.Score, run.ID)
		}
	}
	s.say("\nTo share:\n%s", today.Card)
	return nil
}

// needed refuses an operand that is there but blank, which would mean the lobby in an opening.
func (s *session) needed() (string, error) {
	if operand := s.call.operand(0); names.Key(operand) != "" {
		return operand, nil
	}
	return "", s.call.command.count(nil)
}

func (s *session) challenge() error {
	id, err := s.needed()
	if err != nil {
		return err
	}
	return s.open(hall.Opening{Challenge: id}, func() error { return s.playSolo(s.visit.Challenge(id, s.front())) })
}

func (s *session) replay() error {
	id, err := s.needed()
	if err != nil {
		return err
	}
	return s.open(hall.Opening{Replay: id}, func() error { return s.tellReplay(id) })
}

func (s *session) watch() error {
	name, err := s.needed()
	if err != nil {
		return err
	}
	return s.open(hall.Opening{Watch: name}, func() error { return s.tellShow(name) })
}

func (s *session) duel() error {
	game, err := s.visit.Hall.Game(s.call.operand(0))
	if err != nil {
		return misuse(err)
	}
	return s.duelIn(game)
}

func (s *session) duelIn(game play.Game) (err error) {
	room := ""
	if s.call.has(roomFlag) {
		if room, err = hall.Room(s.call.flags[roomFlag]); err != nil {
			return misuse(err)
		}
		if s.visit.Hall.Local() {
			return errAlone("a room")
		}
	}
	return s.open(hall.Opening{Duel: game.Name, Room: room}, func() error { return s.playDuel(game, room) })
}

func (s *session) arena() error { return s.open(hall.Opening{Arena: true}, s.playArena) }
