// Package game says what a game must bring to the arcade, as one [Definition],
// and what it is given: the frames of a run, and a story to tell them in. It
// knows no particular game, and nothing of players, saving or connections.
package game

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/engine"
)

// Definition is everything that the arcade knows of a game. A game has a
// daily, a duel or an arena if its rules list that mode.
type Definition struct {
	engine.Rules
	Title string
	// Featured is the ranked solo mode that the lobby offers first.
	Featured  string
	Pacing    Pacing
	Screen    Screen
	Narration Narration
	Picture   Picture
	// Share sums a finished daily up in one line that spoils nothing.
	Share func(engine.View) string
	// Steering and Copy are for a Ticked game, and Arena for one with that mode.
	// A solo game's copy plays on without changing it.
	Steering func() Steering
	Copy     func(engine.Game) engine.Game
	Arena    *Arena

	// The rest is optional.

	// Squares is Share as rows of coloured emoji squares, for a chat. The first
	// row starts with the score, and follows the game's title.
	Squares func(engine.View) []string
	// Progress sums up the ends of a player's latest solo runs, which come oldest first.
	Progress func(ends []engine.View) Progress
	Options  []Option
	Commands []Command
	Contest  *Contest
	// Separators are characters that mean no more in a move than a space does.
	Separators string
	// Reveal is the view of an ended solo run with its secrets filled in.
	Reveal func(engine.Game) engine.View
	// Linger may have the screen dwell on a move. The clock then waits for
	// Continue, and the view that it returns stands in for the game's, so that
	// nobody gets free time with what comes next.
	Linger func(engine.View) (standIn engine.View, dwell bool)
	// Answers lists the player's answers in a finished run, for the history.
	Answers func(engine.View) []Answer
}

// Pacing is what a game asks of its player. It decides how the clock runs,
// whether speed gives a program away, and how line mode plays.
type Pacing uint8

// The pacings. In the first two, a game whose Clock runs out gets a timeout move.
const (
	// Puzzle is answers that take thought. A run of very quick ones goes on the
	// bots' board, and a ghost keeps to its own times.
	Puzzle Pacing = iota + 1
	// Reflex is a move for each key, at any speed. A ghost keeps step, move for move.
	Reflex
	// Ticked is a move for each tick of the Clock, with keys queued between
	// them, and pauses. In line mode each line is a tick, and the run is unranked.
	Ticked
)

// Steering holds the keys that a Ticked game gets between its ticks.
type Steering interface {
	// Queue takes a move for a coming tick, or ignores it.
	Queue(now engine.View, move string)
	// Next is the move for this tick, which is "" if none is queued.
	Next() string
}

// Option is a number from 1 to Most that a player may choose, with a flag of
// its name. The engine reads it with Setup.Option. Choosing one unranks the run.
type Option struct {
	Name, Summary string
	Most          int
	// Mode, if set, is the only mode with this option. The flag implies that
	// mode, and the lobby asks for the option, starting from Usual.
	Mode  string
	Usual int
}

// Answer is one of a player's tries, as the history lists it.
type Answer struct {
	Verdict, Text string
	Question      []int
}

// Check names the first required part that is missing.
func (d *Definition) Check() error {
	featured, _ := d.Mode(d.Featured)
	for _, part := range []struct {
		name    string
		present bool
	}{
		{"Name, in lower case", d.Name != "" && d.Name == names.Key(d.Name)},
		{"Rules", d.New != nil && d.Has(engine.Classic)},
		{"Title", d.Title != ""},
		{"Featured, a ranked solo mode other than the daily", featured.Ranked && !featured.Shared && d.Featured != engine.Daily},
		{"Pacing", d.Pacing != 0},
		{"Screen.Rules", d.Screen.Rules != nil},
		{"Screen.Draw", d.Screen.Draw != nil},
		{"Screen.Controls", d.Screen.Controls != nil},
		{"Screen.Verdict", d.Screen.Verdict != nil},
		{"Narration.Voice", d.Narration.Voice != nil},
		{"Picture", d.Picture.Template != "" && d.Picture.Data != nil},
		{"Share, for its daily", d.Share != nil || !d.Has(engine.Daily)},
		{"Steering, for its ticks", d.Steering != nil || d.Pacing != Ticked},
		{"Copy, for its ticks", d.Copy != nil || d.Pacing != Ticked},
		{"Arena, for that mode", d.Arena != nil || !d.Has(engine.Arena)},
		{"an engine.GradedMatch, for its duel", !d.Has(engine.Duel) || d.makesMatch()},
		{"every part of its Contest, and rules that take its modes", d.playsContest()},
		{"Options that each have a one-word Name, a Most and no unknown Mode", !slices.ContainsFunc(d.Options, d.badOption)},
	} {
		if !part.present {
			return fmt.Errorf("the definition of the game %q lacks %s", d.Name, part.name)
		}
	}
	return nil
}

func (d *Definition) makesMatch() (is bool) {
	if d.New != nil {
		duel, _ := d.New(engine.Setup{Game: d.Name, Mode: engine.Duel, Version: d.VersionOf(engine.Duel)})
		_, is = duel.(engine.GradedMatch)
	}
	return is
}

func (d *Definition) badOption(option Option) bool {
	return option.Name == "" || strings.ContainsAny(option.Name, " =") || option.Most < 1 || option.Mode != "" && !d.Has(option.Mode)
}

// Has reports whether the game has a mode.
func (d *Definition) Has(mode string) bool {
	_, has := d.Mode(mode)
	return has
}

// With returns those of some games that have a mode.
func With(games []*Definition, mode string) []*Definition {
	return slices.DeleteFunc(slices.Clone(games), func(d *Definition) bool { return !d.Has(mode) })
}

// FindMode finds a mode as someone typed it, in any case or width. No name means classic.
func (d *Definition) FindMode(name string) (engine.Mode, error) {
	if name == "" {
		name = engine.Classic
	}
	if mode, ok := d.Mode(names.Key(name)); ok {
		return mode, nil
	}
	known := make([]string, len(d.Modes))
	for i, mode := range d.Modes {
		known[i] = mode.Name
	}
	lacking := "mode " + names.Quote(name)
	if name == engine.Duel || name == engine.Daily {
		lacking = name
	}
	return engine.Mode{}, domain.Refusef("%s has no %s: its modes are %s", d.Name, lacking, strings.Join(known, ", "))
}

// LastView is what an ended run shows.
func (d *Definition) LastView(ended engine.Game) engine.View {
	if _, duel := ended.(engine.Match); d.Reveal != nil && !duel {
		return d.Reveal(ended)
	}
	return ended.View()
}

// Picture draws the end of a run on its web page.
type Picture struct {
	// Template is html/template source, and CSS is added to the site's styles.
	Template, CSS string
	// Data is what the template shows; nil if there is nothing. before is the
	// view before the last move.
	Data func(before engine.View, last Frame) (data any, caption string)
}

// Arena is a field that players join and leave while it plays on.
type Arena struct {
	Seats int
	Tick  time.Duration
	Open  func(engine.Seed) Field
}

// Field is one arena in play. A life is recorded as a Scene and then each Step.
type Field interface {
	// Spawn and Remove take effect at a later Step.
	Spawn(engine.Seat)
	Remove(engine.Seat)
	// Allow says how much lag a seat's player is forgiven.
	Allow(seat engine.Seat, allowance time.Duration)
	// Input takes a player's move for a coming Step, and Autopilot makes a bot's.
	Input(seat engine.Seat, move string, sinceStep time.Duration) error
	Autopilot(engine.Seat, *engine.Rand)
	Step() engine.Move
	// These three describe the field as the last Step left it.
	Scene() engine.Move
	Alive(engine.Seat) bool
	ViewFrom(engine.Seat) engine.View
}
