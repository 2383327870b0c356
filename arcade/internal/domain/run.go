package domain

import "time"

// Run is one finished game.
type Run struct {
	// ID is short, opaque and in lower case.
	ID     string
	Player PlayerID
	// Name is the player's name when the run is read.
	Name  string
	Game  string
	Mode  string
	Score int
	// Ranked runs compete for a board; in a duel it means rated.
	Ranked bool
	// Bot puts a ranked run on the bots' boards.
	Bot bool
	// Elapsed is how long the game's clock ran; the shorter wins a tie.
	Elapsed time.Duration
	// At is when the run ended, or for a daily attempt when it began.
	At time.Time
	// Day is set on every run that was played on a daily's seed.
	Day Day
	// Opponent names the other player of a duel.
	Opponent string
	// Challenged is the ID of the run whose ghost this one raced. That run may be gone.
	Challenged string
	// Entrant is set for a run in a contest, which may be gone.
	Entrant EntrantID
	// Recording is a marshalled engine.Recording.
	Recording []byte
}

// Saved is a run as it was stored, and what it did to its all-time board.
type Saved struct {
	Run Run
	// Best and Previous are the player's entry after and before; a Rank of 0 means none.
	Best, Previous Entry
	NewBest        bool
	// RankToday is set for a daily, which is ranked among that day's.
	RankToday int
	// RanksPending says that the boards were still loading, so that only Run is set.
	RanksPending bool
}

// Day is a date of the arcade's Calendar, written 2006-01-02.
type Day string

// Dailies is where a player stands with one day's challenges.
type Dailies struct {
	Day Day
	// Streak counts the days in a row, up to this one or the one before, on
	// which any daily was played.
	Streak int
	// Attempts has an entry for each game whose attempt is claimed. Its ID is
	// empty while the attempt is in play, or if its run is gone.
	Attempts map[string]Run
	// Held names the games whose attempt can be resumed.
	Held []string
}
