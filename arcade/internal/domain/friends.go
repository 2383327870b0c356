package domain

import "strings"

// Challenge is one player's attempt at another's run. Neither has its recording.
type Challenge struct {
	Attempt, Run Run
	// New is set until the run's owner has been told.
	New bool
}

// Beaten reports whether the attempt scored more than the run.
func (c Challenge) Beaten() bool { return c.Attempt.Score > c.Run.Score }

// Challenger is a player's best attempt at a run, which has no recording.
type Challenger struct {
	Run
	// Rank counts from 1, and Tries is how many attempts they made.
	Rank, Tries int
}

// Tries counts one player's attempts at another's runs, and those that scored more.
type Tries struct{ Made, Won int }

// RoomTaken is the refusal for a third player in a duel's room.
type RoomTaken struct {
	Game, Room string
	Players    []string
}

func (r RoomTaken) Error() string {
	return "the room " + r.Room + " is taken by " + strings.Join(r.Players, " and ")
}

// Unwrap makes it a Refusal.
func (r RoomTaken) Unwrap() error { return Refusal(r.Error()) }
