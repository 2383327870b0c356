package game

import (
	"slices"

	"example.com/arcade/engine"
)

// Contest is for a game of questions. Its contest is one run, with
// engine.ContestOption. In any other game's, the best of many attempts counts.
type Contest struct {
	// Modes has the usual one first.
	Modes []engine.Mode
	// Terms is a sentence or two on scoring, which follows the game's own Rules.
	Terms string
	// Noun is what the game calls a question, such as "hand".
	Noun string
	// Questions lists, in order, those that a run came to, from its LastView.
	Questions func(end engine.View) []Question
}

// Question is one that everybody in a contest is asked.
type Question struct {
	Text string
	// Missed is set if it was got wrong, and Open if the run ended with the player still at it.
	Missed, Open bool
	// Solution is a function because it may take a search.
	Solution func() string
}

// ContestModes lists the modes that a contest can have, the usual one first.
func (d *Definition) ContestModes() []engine.Mode {
	if d.Contest != nil {
		return d.Contest.Modes
	}
	return slices.DeleteFunc(slices.Clone(d.Modes), func(mode engine.Mode) bool { return !mode.Ranked || mode.Shared || mode.Name == engine.Daily })
}

// ContestTerms says how a contest is scored.
func (d *Definition) ContestTerms() string {
	if d.Contest != nil {
		return d.Contest.Terms
	}
	return "Play as often as there is time for; your best attempt counts."
}

// ContestRules is Screen.Rules for a contest.
func (d *Definition) ContestRules(mode string) []string {
	if d.Contest != nil {
		mode = "" // its usual terms do not hold
	}
	rules := slices.Clone(d.Screen.Rules(mode))
	return slices.Compact(append(rules, "", d.ContestTerms()))
}

// ContestSetup is what every run of a contest starts from.
func (d *Definition) ContestSetup(mode string, seed engine.Seed) engine.Setup {
	setup := engine.Setup{Game: d.Name, Mode: mode, Version: d.VersionOf(mode), Seed: seed}
	if d.Contest != nil {
		return setup.WithOption(engine.ContestOption, 1)
	}
	return setup
}

// playsContest reports whether the Contest, if there is one, is whole, and the rules take all its modes.
func (d *Definition) playsContest() bool {
	if d.Contest == nil {
		return true
	}
	return d.New != nil && len(d.Contest.Modes) > 0 && d.Contest.Terms != "" && d.Contest.Noun != "" && d.Contest.Questions != nil &&
		!slices.ContainsFunc(d.Contest.Modes, func(mode engine.Mode) bool {
			_, err := d.New(d.ContestSetup(mode.Name, engine.Seed{}))
			return err != nil
		})
}
