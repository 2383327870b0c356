package domain

import "time"

// HeldRun is a solo run that is not over, and that its player can come back to.
type HeldRun struct {
	ID         string
	Game, Mode string
	Score      int
	// Day is set if the run is the one attempt at that day's daily.
	Day Day
	// Entrant is set for a run in a contest.
	Entrant EntrantID
	// At is when the run was last stored. It ends by itself at Expires.
	At, Expires time.Time
	// Playing is set while a connection has the run, or had it when its node died.
	Playing bool
	// InLines is set if it was played in line mode. It is read from State.
	InLines bool
	// Recording has the moves so far, though not in a list. State has whatever else it takes to go on.
	Recording []byte
	State     string
}

// GivesWay reports whether the player's next new run would end this one.
func (h HeldRun) GivesWay() bool { return !h.Playing && h.Day == "" && h.Entrant.Contest == "" }
