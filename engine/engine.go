// Package engine says what a game is: a pure state machine that a seed and a
// list of moves decide completely. Replays, ghosts, dailies, duels and the
// proof of scores all rest on that.
//
// Engines use the standard library alone. They know no clock, no I/O and no
// global randomness: time reaches them as part of a move.
package engine

import (
	"cmp"
	"errors"
	"time"
)

// Modes that mean the same in every game that has them.
const (
	Classic = "classic"
	Daily   = "daily"
	Duel    = "duel"
	Arena   = "arena"
)

// ErrOver answers a move made after the end of a game.
var ErrOver = errors.New("the game is over")

// Rules describe one game and start runs of it.
type Rules struct {
	// Name is the game's command, in lower case.
	Name string
	// Version is the latest version of the rules. New runs get it, unless
	// their mode names another: see [Rules.VersionOf].
	Version int
	// Modes lists the modes, Classic first.
	Modes []Mode
	// New starts a game, under any version up to the current one. Its error
	// is fit to show to the player who chose the setup. In the Duel mode the
	// game is a Match.
	New func(Setup) (Game, error)
}

// Mode is one way to play a game.
type Mode struct {
	Name string
	// Summary explains the mode in at most 36 characters.
	Summary string
	// Ranked modes have a board.
	Ranked bool
	// Shared modes have several players.
	Shared bool
	// Version, if set, is the version of the rules that new runs of this mode
	// get. It keeps a mode where it was when only others have changed.
	Version int
}

// Mode finds a mode by its name.
func (r Rules) Mode(name string) (Mode, bool) {
	for _, mode := range r.Modes {
		if mode.Name == name {
			return mode, true
		}
	}
	return Mode{}, false
}

// VersionOf is the version of the rules that new runs of a mode get.
func (r Rules) VersionOf(mode string) int {
	found, _ := r.Mode(mode)
	return cmp.Or(found.Version, r.Version)
}

// Setup is everything that is decided before the first move.
type Setup struct {
	Game    string
	Mode    string
	Version int
	Seed    Seed
	// Seat is whose score and view a shared game reports.
	Seat Seat
	// Speed, Digits and Tries are the player's own choices; 0 leaves each to
	// the mode. A game refuses those that it does not have.
	Speed, Digits, Tries int
	// Options holds any other choices, as [Setup.WithOption] writes them. It is
	// text so that setups can be compared.
	Options string
}

// Game is a run in progress. It is not safe for concurrent use.
type Game interface {
	// Apply makes a move. An error means that it was no move: nothing has
	// changed, and the message tells the player why.
	Apply(Move) error
	// Clock is how long after the last move the game moves on by itself.
	// It is 0 when the game can wait for ever.
	Clock() time.Duration
	// View is what the player may see now.
	View() View
}

// View is a picture of a game that holds no secret and never changes, so it
// can go to any goroutine and any watcher. Each game has its own type of view.
type View interface {
	Standing() Standing
}

// Standing is what every view has in common.
type Standing struct {
	Score int
	Over  bool
}

// Seat numbers the players of a shared game from 0.
type Seat int

// Nobody is the seat of a watcher, and the winner of a draw.
const Nobody Seat = -1

// Match is a duel between seats 0 and 1. Its countdown and the rests between
// its rounds are on its Clock, which runs until the match is over.
type Match interface {
	Game
	// ViewFrom is what a seat may see; from Nobody, what a watcher may.
	ViewFrom(Seat) View
	// Round counts the hands or rounds that are decided.
	Round() int
	// Winner is meaningful once the match is over.
	Winner() Seat
	// BotMove is what a beatable bot, knowing only what the seat may see,
	// would do next; the move's Wait is its time to think, counted from now.
	// It reports false when the bot has nothing to do.
	BotMove(Seat, *Rand) (Move, bool)
}

// GradedMatch is a Match whose bot plays at every Strength.
type GradedMatch interface {
	Match
	// BotMoveAt is BotMove at a strength; BotMove itself plays at Medium.
	BotMoveAt(Strength, Seat, *Rand) (Move, bool)
}

// Strength is how well a bot plays.
type Strength string

// A newcomer can beat Easy. Hard makes few mistakes, but sees no more than a player does.
const (
	Easy   Strength = "easy"
	Medium Strength = "medium"
	Hard   Strength = "hard"
)

// Strengths lists them, the weakest first.
func Strengths() []Strength { return []Strength{Easy, Medium, Hard} }

// Kind tells a player's moves from those that time, absence and the network make.
type Kind uint8

const (
	// Input is something that a player did; the move's Text says what.
	Input Kind = iota
	// Timeout is the game's Clock running out.
	Timeout
	// Leave is a player walking out of a Match.
	Leave
	// Allowance tells a Match how late a seat's moves may come; the move's Text
	// is whole milliseconds, in decimal. A game with no use for it refuses it.
	Allowance
)

// Move is one step of a run.
type Move struct {
	Kind Kind
	// Seat is 0, or 1 for the second player of a Match.
	Seat Seat
	// Wait is how long the clock ran since the last move, in whole milliseconds.
	Wait time.Duration
	Text string
}
