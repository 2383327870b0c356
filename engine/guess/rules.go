// Package guess is Guess the Number: find a secret of different digits from
// how many digits of each guess are in place and how many are misplaced. It
// owns the solo modes, the duel and the coach, and knows no screen and no clock.
//
// A move is an [engine.Input] whose Text is the guess as it was typed. Solo
// games show a [View], and duels a [DuelView].
package guess

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/arcade/engine"
)

// The modes that only this game has.
const (
	Marathon = "marathon"
	Custom   = "custom"
)

const (
	version = 1

	usualDigits     = 4
	mostDigits      = 10
	classicTries    = 5
	usualTries      = 7
	mostTries       = 20
	marathonSecrets = 10
	// contestSecrets is more than a person gets through in two hours.
	contestSecrets = 300
)

// Rules describe the game and start runs of it. With [engine.ContestOption],
// classic is secret after secret, with seven tries each.
func Rules() engine.Rules {
	return engine.Rules{
		Name:    "guess",
		Version: version,
		Modes: []engine.Mode{
			{Name: engine.Classic, Summary: "one secret, five tries", Ranked: true},
			{Name: Marathon, Summary: "ten secrets; a miss ends it", Ranked: true},
			{Name: Custom, Summary: "your choice of digits and tries"},
			{Name: engine.Daily, Summary: "today's secret, seven tries", Ranked: true},
			{Name: engine.Duel, Summary: "the same secret; fewer tries wins", Ranked: true, Shared: true},
		},
		New: start,
	}
}

func start(setup engine.Setup) (engine.Game, error) {
	if err := checkSetup(setup); err != nil {
		return nil, err
	}
	switch setup.Mode {
	case engine.Classic:
		if setup.Contest() {
			return newSolo(setup, contestSecrets, usualDigits, usualTries)
		}
		return newSolo(setup, 1, usualDigits, classicTries)
	case Marathon:
		return newSolo(setup, marathonSecrets, usualDigits, usualTries)
	case Custom:
		return newSolo(setup, 1, cmp.Or(setup.Digits, usualDigits), cmp.Or(setup.Tries, usualTries))
	case engine.Daily:
		return newSolo(setup, 1, usualDigits, usualTries)
	case engine.Duel:
		return newDuel(setup)
	default:
		return nil, fmt.Errorf("guess has no mode %+q", setup.Mode)
	}
}

func checkSetup(setup engine.Setup) error {
	switch {
	case setup.Version < 1 || setup.Version > version:
		return fmt.Errorf("guess has no rules version %d: the latest is %d", setup.Version, version)
	case setup.Options != "" && (!setup.Contest() || setup.WithOption(engine.ContestOption, 0).Options != ""):
		return errors.New("guess has no such option")
	case setup.Contest() && setup.Mode != engine.Classic:
		return errors.New("a contest of guess is classic")
	case setup.Speed != 0:
		return errors.New("guess has no speed to choose")
	case setup.Mode != Custom && (setup.Digits != 0 || setup.Tries != 0):
		return errors.New("digits and tries can be chosen only in the custom mode")
	case setup.Tries < 0 || setup.Tries > mostTries:
		return fmt.Errorf("a game has 1 to %d tries, not %d", mostTries, setup.Tries)
	}
	return nil
}

// points is what a secret is worth when it is found on the given try.
func points(allowed, used int) int { return allowed + 1 - used }
