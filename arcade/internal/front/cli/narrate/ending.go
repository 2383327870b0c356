package narrate

import (
	"cmp"
	"fmt"

	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
)

type over struct {
	head
	Score  int    `json:"score"`
	Ranked bool   `json:"ranked"`
	Run    string `json:"run,omitempty"`
	Error  string `json:"error,omitempty"`

	Won     *bool        `json:"won,omitempty"`
	Secret  string       `json:"secret,omitempty"`
	Cause   string       `json:"cause,omitempty"`
	Winner  play.Outcome `json:"winner,omitempty"`
	Forfeit bool         `json:"forfeit,omitempty"`
	// Guesses are those of both sides of a duel, which are no secret once it is over.
	Guesses         []string `json:"guesses,omitempty"`
	OpponentGuesses []string `json:"opponent_guesses,omitempty"`

	Note   string `json:"note,omitempty"`
	Best   int    `json:"best,omitempty"`
	Rank   int    `json:"rank,omitempty"`
	Rating int    `json:"rating,omitempty"`

	// how is the game's own word on its end.
	how string
	// coach, if set, reviews the run.
	coach func()
}

// End tells how the run came out. With review, a person also hears the coach.
func (s *Story) End(result play.Result, review bool) {
	if !s.Begun() {
		return
	}
	end := over{
		Score: result.Run.Score, Ranked: result.Run.Ranked, Run: result.Run.ID, Winner: result.Outcome,
		Note: result.Note, Best: result.Best.Score, Rank: result.Best.Rank, Rating: result.Rating,
	}
	if end.Run == "" {
		end.Error = cmp.Or(result.Unsaved, "nothing was played, so nothing was stored")
	}
	if result.View == nil {
		result.View = s.frame.View
	}
	s.voice.conclude(result.View, &end)
	end.head = s.head("over", end.how, s.verdict(end), fmt.Sprintf("Game over. Score %d.", end.Score), Sentence(end.Error))
	s.emit(end)
	if s.scene.JSON || !s.playing() {
		return
	}
	s.tellStanding(result)
	if review && end.coach != nil {
		end.coach()
	}
}

// Leave ends the story of a game that goes on without its watcher.
func (s *Story) Leave(why string) {
	if s.Begun() {
		s.emit(over{head: s.head("over"), Score: s.frame.View.Standing().Score, Error: why})
	}
}

func (s *Story) verdict(end over) string {
	winner := s.seat
	switch end.Winner {
	case "":
		return ""
	case play.Drawn:
		return "The duel is a draw."
	case play.Lost:
		winner = 1 - s.seat
	}
	if end.Forfeit {
		return fmt.Sprintf("%s left. %s won the duel.", s.who(1-winner), s.who(winner))
	}
	return s.who(winner) + " won the duel."
}

func (s *Story) tellStanding(result play.Result) {
	if s.scene.Ghost != nil {
		s.Say("%s", s.ghostVerdict(result.Run.Score))
	}
	switch best := result.Best; {
	case result.Rating != 0:
		s.Say("Your rating went from %d to %d.", result.RatingBefore, result.Rating)
	case result.NewBest:
		s.Say("A new best. Your rank is %d.", best.Rank)
	case best.Rank > 0:
		s.Say("Your best is %d. Your rank is %d.", best.Score, best.Rank)
	}
	if result.Note != "" {
		s.Say("%s", Sentence(result.Note))
	}
}

type round struct {
	head
	Winner        play.Outcome `json:"winner"`
	Score         int          `json:"score"`
	OpponentScore int          `json:"opponent_score"`
	Solution      string       `json:"solution,omitempty"`
}

// tally counts the rounds of a duel as they are told.
type tally struct {
	rounds int
	wins   [2]int
}

func (t *tally) add(winner engine.Seat) {
	t.rounds++
	if winner != engine.Nobody {
		t.wins[winner]++
	}
}

// round makes the event for the round that the tally has just counted.
func (s *Story) round(t tally, winner engine.Seat, noun, detail string) round {
	event := round{Winner: play.OutcomeFor(s.seat, winner), Score: t.wins[s.seat], OpponentScore: t.wins[1-s.seat]}
	taker := "Nobody"
	if winner != engine.Nobody {
		taker = s.who(winner)
	}
	event.head = s.head("round", detail, fmt.Sprintf("%s took the %s. %s %d, %s %d.",
		taker, noun, s.who(s.seat), event.Score, s.who(1-s.seat), event.OpponentScore))
	return event
}
