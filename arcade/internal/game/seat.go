package game

import (
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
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
	// Bot is set for a duel that is against a bot from the start.
	Bot engine.Strength
	// Unranked says why the run cannot be ranked, if that is known at the start.
	Unranked string
	// Day is set when the seed is a daily's, and Attempt when this is the one try at it.
	Day     domain.Day
	Attempt bool
	// Entrant is set in a contest, and Nickname is the player's there.
	Entrant  domain.EntrantID
	Nickname string
	// Resumed is set for a run that was held.
	Resumed bool
	// Held is the ID under which the run would be held; "" if it would not be.
	Held string
}

// InContest reports whether the seat is in one.
func (t Terms) InContest() bool { return t.Entrant.Contest != "" }

// Input is something that a player did, and when it reached the server.
type Input struct {
	Action Action
	Text   string
	At     time.Time
	// Bot is PlayBot's; medium if empty.
	Bot engine.Strength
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
	// PauseToQuit is a pause that counts only if the run goes on, so that asking to
	// quit cannot cost a score its rank.
	PauseToQuit
	// Continue ends any phase but Running, and in the arena brings a dead player back.
	Continue
	// PlayBot stops waiting for an opponent, and starts an unrated match.
	PlayBot
	// Rematch asks for another match, which starts when both players have.
	Rematch
)

// Phase says whether a solo run's clock is running, and if not why.
type Phase uint8

// The phases. Only a Ticked game is ever Ready, or paused at its player's wish.
const (
	Running Phase = iota
	// Ready waits for the first key.
	Ready
	// Paused hides the game.
	Paused
	// Resuming is the countdown after a pause.
	Resuming
	// Lingering dwells on a move; see Definition.Linger.
	Lingering
)

// Frame is one moment of a game, as a player or a watcher sees it. It never changes.
type Frame struct {
	// View is nil until a duel has two players, or the arena has room.
	View engine.View
	// Seat and Score are the player's, even where View is a watcher's and has no side.
	// A Ticked game's View may be a prediction, but its Score is final.
	Seat  engine.Seat
	Score int
	// Names are the players, by seat.
	Names []string
	Phase Phase
	// Ended is set when there will be no more moves.
	Ended bool
	// Result follows Ended, once the run is stored or has failed to be.
	Result *Result

	// At is when the view's clock started to run, and Due when it runs out, if
	// it does. While a duel has no View, Due is when to remind the player of the bots.
	At, Due time.Time
	// Tick is when the front must next send a Tick; zero if it need not.
	Tick time.Time

	// Passed has the views from a late turn up to View, which were never shown.
	Passed []engine.View
	// Stored, if set, closes within a moment. The player must not see the frame before then.
	Stored <-chan struct{}

	// Typed is what the player has typed so far.
	Typed string
	// PausesLeft is how many more a ranked run may take, after any that is under way.
	PausesLeft int
	// GoingOnUnranks is set during a pause that would be one too many.
	GoingOnUnranks bool
	// ClockLeft is what a pause left of the clock for this move; 0 if there was no pause or is no clock.
	ClockLeft time.Duration
	// TimedOutAway is set if that clock ran out while the run was held.
	TimedOutAway bool
	// Stalled is set during a pause that the connection caused.
	Stalled bool
	// OpponentUntil is how long a duel waits for an opponent who has been cut off.
	OpponentUntil time.Time
	// Rematch is the player's vote, and OpponentRematch the other's.
	Rematch, OpponentRematch RematchVote
	// Longest is the score of the player's best life in the arena so far.
	Longest int
	// Ghost is nil outside a challenge.
	Ghost *Ghost
}

// Hidden reports whether nothing of a game may be shown, because its clock is
// stopped. A Ticked game hides its own board, and shows it during the countdown.
func (f Frame) Hidden(pacing Pacing) bool {
	return pacing != Ticked && (f.Phase == Paused || f.Phase == Resuming)
}

// name is "" for a seat that is empty.
func (f Frame) name(seat engine.Seat, playing bool) string {
	switch {
	case playing && seat == f.Seat:
		return "You"
	case seat < 0 || int(seat) >= len(f.Names):
		return ""
	}
	return f.Names[seat]
}

// Ghost is how far a challenged run had come at this point.
type Ghost struct {
	Run   *domain.Run
	View  engine.View
	Ended bool
}

// Score is the ghost's at this point.
func (g *Ghost) Score() int { return g.View.Standing().Score }

// RematchVote is where a player stands on another match.
type RematchVote uint8

// The votes. Outside a duel everyone is Gone.
const (
	Gone RematchVote = iota
	Undecided
	Again
)

// Result is how a run came out.
type Result struct {
	// Saved.Run always has the game, mode and score; its ID is empty unless it is stored.
	domain.Saved
	// View is the last one, with any secret revealed.
	View engine.View
	// Note says why the run is unranked, or on the bots' boards.
	Note string
	// Unsaved says why the run could not be stored.
	Unsaved string
	// Outcome is set for a duel.
	Outcome Outcome
	// RatingBefore and Rating are set for a rated duel.
	RatingBefore, Rating int
	// AttemptReturned says that the daily can be played again.
	AttemptReturned bool
	// HeldUntil is set for a run that waits for its player, and TakenOver for
	// one that another connection has. Neither has a View.
	HeldUntil time.Time
	TakenOver bool
	// Nickname is the one with which a held run in a contest is taken up again.
	Nickname string
}

// GoesOn reports whether only the seat has ended, and not its run.
func (r Result) GoesOn() bool { return r.TakenOver || !r.HeldUntil.IsZero() }

// Outcome says who won, from one seat's side.
type Outcome string

// The outcomes, as events name them.
const (
	Won   Outcome = "you"
	Lost  Outcome = "opponent"
	Drawn Outcome = "draw"
)

// OutcomeFor says what a winner means for a seat.
func OutcomeFor(seat, winner engine.Seat) Outcome {
	switch winner {
	case engine.Nobody:
		return Drawn
	case seat:
		return Won
	}
	return Lost
}

// Earliest is the first of two moments, where the zero time means never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// ClockNews says where the clock stands, for a run that goes on after a pause; "" if it has none.
func (f Frame) ClockNews() string {
	if f.ClockLeft == 0 {
		return ""
	}
	news := phrase.Count(max(1, phrase.Seconds(f.ClockLeft)), "second", "seconds") + " left on the clock."
	if f.TimedOutAway {
		return "Time ran out once while you were away. " + news
	}
	return news
}

// QuitWords say what the quit key does, on a paused screen.
func (f Frame) QuitWords() string {
	if f.GoingOnUnranks {
		return "quit, still ranked"
	}
	return "quit"
}
