package domain

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// The bounds of a contest.
const (
	ShortestContest = 10 * time.Second
	UsualContest    = 10 * time.Minute
	LongestContest  = 2 * time.Hour
	MostEntrants    = 500
)

// ContestSettling is how long the last scores take to come in from every node.
const ContestSettling = time.Second

// Contest is one game on one seed, for a set time, among those who have its code.
type Contest struct {
	Code       string
	Game, Mode string
	Length     time.Duration
	// NoSpeed has equal scores share a place.
	NoSpeed bool
	// League is the one whose members alone may come, or 0.
	League LeagueID
	// Starts is zero until the host starts it. Until then, Ends is when it lapses.
	Created, Starts, Ends time.Time
}

// ListedContest is a contest, and what one player has to do with it.
type ListedContest struct {
	Contest
	Hosted, Entered bool
}

// ContestPhase is how far a contest has come.
type ContestPhase uint8

// The phases, in order. While a contest is Settling, play is over but its standings may still change.
const (
	Gathering ContestPhase = iota
	CountingDown
	Underway
	Settling
	Finished
)

// Phase is the one at a moment, and when the next begins; zero after the last.
func (c Contest) Phase(now time.Time) (phase ContestPhase, until time.Time) {
	switch settled := c.Ends.Add(ContestSettling); {
	case !now.Before(settled):
		return Finished, time.Time{}
	case !now.Before(c.Ends):
		return Settling, settled
	case c.Starts.IsZero():
		return Gathering, c.Ends
	case now.Before(c.Starts):
		return CountingDown, c.Starts
	}
	return Underway, c.Ends
}

// Over reports whether play has ended.
func (c Contest) Over(now time.Time) bool { return !now.Before(c.Ends) }

// EntrantID names a place in a contest. The zero value is no place.
type EntrantID struct {
	// Contest is its code.
	Contest string
	// Number rises in the order of joining.
	Number int
}

// Entrant is somebody's place in a contest.
type Entrant struct {
	EntrantID
	ContestScore
	// Name is their nickname, and is safe to print.
	Name string
	// Rank counts from 1.
	Rank   int
	Joined time.Time
	// Present is set while a connection of theirs has the place.
	Present bool
}

// ContestScore is an entrant's best, and how it was played.
type ContestScore struct {
	Score   int
	Reached time.Time
	// Bot marks a program, and Untimed a game of ticks that was played in line mode, where it waits for each move.
	Bot, Untimed bool
}

// Best is the higher score, or of equal ones the earlier, with the marks of both.
func (s ContestScore) Best(other ContestScore) ContestScore {
	if other.Score > s.Score || other.Score == s.Score && other.Reached.Before(s.Reached) {
		s.Score, s.Reached = other.Score, other.Reached
	}
	s.Bot, s.Untimed = s.Bot || other.Bot, s.Untimed || other.Untimed
	return s
}

// Mark is a word for standings that says how a score was played; "" for most.
func (s ContestScore) Mark() string {
	switch {
	case s.Bot:
		return "program"
	case s.Untimed:
		return "untimed"
	}
	return ""
}

// Standings are a contest and its entrants, the best first. They never change.
type Standings struct {
	Contest
	Entrants []Entrant
	// places has the index of each entrant, by number.
	places map[int]int
}

// NewStandings ranks entrants. Of equal scores the one reached first is ahead,
// unless speed does not count; those who have not scored always share a place.
func NewStandings(contest Contest, entrants []Entrant) *Standings {
	compare := func(a, b Entrant) int {
		if a.Score != b.Score || a.Score == 0 || contest.NoSpeed {
			return cmp.Compare(b.Score, a.Score)
		}
		return a.Reached.Compare(b.Reached)
	}
	slices.SortFunc(entrants, func(a, b Entrant) int {
		if order := compare(a, b); order != 0 {
			return order
		}
		return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	s := &Standings{Contest: contest, Entrants: entrants, places: make(map[int]int, len(entrants))}
	for i := range entrants {
		if entrants[i].Rank, s.places[entrants[i].Number] = i+1, i; i > 0 && compare(entrants[i-1], entrants[i]) == 0 {
			entrants[i].Rank = entrants[i-1].Rank
		}
	}
	return s
}

// Find is the entrant with a number, whose Rank is 0 if there is none.
func (s *Standings) Find(number int) Entrant {
	if i, found := s.places[number]; found {
		return s.Entrants[i]
	}
	return Entrant{}
}

// Took is how long after the start an entrant reached their score; 0 if they have none.
func (s *Standings) Took(entrant Entrant) time.Duration {
	if entrant.Score == 0 {
		return 0
	}
	return max(0, entrant.Reached.Sub(s.Starts))
}

// ContestReview is what the runs of a finished contest of questions show.
type ContestReview struct {
	// Questions are those that the most did not get.
	Questions []MissedQuestion
	// Missed has, for each entrant's number, how many they got wrong, skipped or ran out of tries on.
	Missed map[int]int
}

// MissedQuestion is a hand or a secret of a contest that somebody did not get.
type MissedQuestion struct {
	// Number counts from 1.
	Number         int
	Text, Solution string
	// Missed counts the entrants who got it wrong or were stuck on it at the end, of those who Tried it.
	Missed, Tried int
}
