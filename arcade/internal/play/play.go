// Package play is a run: it starts a game, logs its moves, keeps its clock and
// saves it once, however it ends. Full screen, line mode and local play are
// thin fronts on it; it knows none of them, and no one game.
package play

import (
	"crypto/rand"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/engine"
)

const (
	// MaxDuration ends any run, by the wall clock or by the game's own.
	MaxDuration = 2 * time.Hour
	// MaxRecording ends a run whose moves take more bytes than this.
	MaxRecording = 1 << 20
)

// Game is a set of rules, and what the arcade says about them.
type Game struct {
	engine.Rules
	Title string
	// Featured is the mode that the lobby offers first.
	Featured string
	// Stepped games have a move for each tick of their clock, and no timeouts.
	Stepped bool
	// Reveal, if set, is the view of an ended run with its secrets filled in.
	Reveal func(engine.Game) engine.View
	// Linger, if set, may have the screen dwell on a move. The clock then waits
	// for Resume, and the view that it returns stands in for the game's, so
	// that nobody gets free time with what comes next.
	Linger func(engine.View) (standIn engine.View, dwell bool)
	// Share sums a finished daily up in one line that spoils nothing.
	Share func(engine.View) string
}

// LastView is what an ended run shows.
func (g Game) LastView(game engine.Game) engine.View {
	if g.Reveal != nil {
		return g.Reveal(game)
	}
	return game.View()
}

// Front is how a player is playing.
type Front uint8

// The fronts. JSON is for programs, whose runs go on the bots' boards.
const (
	Screen Front = iota
	Plain
	JSON
)

// Seat is a player's place in a solo run, a duel or the arena.
type Seat interface {
	// Frames carries what the player sees.
	Frames() *feed.Value[Frame]
	// Input makes a move. An error means that it was none, and its message is
	// for the player.
	Input(text string) error
	// Finish gives the seat up, ending the run if it is still going, and
	// returns once the run is stored. It may be called again, by anyone.
	Finish() Result
}

// Frame is one moment of a game, as a player or a watcher sees it. It never changes.
type Frame struct {
	// View is nil until a duel has two players, or the arena has room for a snake.
	View engine.View
	// Seat and Score are the player's, even where View is a watcher's and has no side.
	Seat  engine.Seat
	Score int
	// At is when the view's clock started to run. It is zero while the clock is held.
	At time.Time
	// Due is when the clock runs out. It is zero if it is held, or there is none.
	Due time.Time
	// Paused hides the board.
	Paused bool
	// Typed is what the player has typed so far.
	Typed string
	// Names are the players, by seat.
	Names []string
	// Ended is set when there will be no more moves.
	Ended bool
	// Result follows Ended, once the run is stored or has failed to be.
	Result *Result
}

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
}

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

// ErrClosing is the cause that ends every visit when the server stops.
const ErrClosing = domain.Refusal("the arcade is closing for now; come back soon")

// RandomSeed returns a seed that nobody can guess.
func RandomSeed() engine.Seed {
	var seed engine.Seed
	_, _ = rand.Read(seed[:]) // documented never to fail
	return seed
}
