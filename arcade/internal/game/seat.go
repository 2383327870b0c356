package game

import (
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
)

// Front is how a player is playing.
type Front uint8

// The fronts. JSON is for programs, whose runs go on the bots' boards.
const (
	FullScreen Front = iota
	Plain
	JSON
)

// Seat is a player's place in a solo run, a duel or the arena. A front sends
// it inputs and shows its frames, and keeps none of the game's state itself.
type Seat interface {
	Terms() Terms
	// Frame is what the player sees now.
	Frame() Frame
	// Changed fires when the score has changed, and after every change of the
	// frame that was not made by Send.
	Changed() *feed.Signal
	// Send never waits. Its error means that the input did nothing, and is for the player.
	Send(Input) error
	// Finish gives the seat up, ending the run if it is still going, and
	// returns once the run is stored. It may be called again, by anyone.
	Finish() Result
}

// Terms are what a seat was taken for.
type Terms struct {
	Game       *Definition
	Mode, Room string
	// Unranked says why the run cannot be ranked, if that is known at the start.
	Unranked string
	// Day is set when the seed is a daily's, and Attempt when this is the one try at it.
	Day     domain.Day
	Attempt bool
}

// Input is something that a player did, and when it reached the server.
type Input struct {
	Action Action
	Text   string
	At     time.Time
}

// Action is a kind of input. A seat ignores those that mean nothing to it.
type Action uint8

// The actions.
const (
	// Move has the move in its Text. In a Ticked game it also ends a pause.
	Move Action = iota
	// Draft shows watchers what the player has typed so far.
	Draft
	// Tick says that time has passed; see Frame.Tick.
	Tick
	Pause
	// Hide is a pause that counts only if the run goes on, so that asking to
	// quit cannot cost a score its rank.
	Hide
	// Continue ends any phase but Running, and in the arena brings a dead player back.
	Continue
	// PlayBot stops waiting for an opponent, and starts an unrated match.
	PlayBot
	// Rematch asks for another match, which starts when both players have.
	Rematch
)
