package game

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
)

// Conclusion is a game's own word on its end.
type Conclusion struct {
	Words string
	// Fields, if set, is a struct whose JSON fields join those of the over event.
	Fields  any
	Forfeit bool
	// Coach, if set, reviews the run for a person who played it.
	Coach func()
}

// over is the last event. The game's own fields come between its two parts.
type over struct {
	Event
	Score  int    `json:"score"`
	Ranked bool   `json:"ranked"`
	Run    string `json:"run,omitempty"`
	Error  string `json:"error,omitempty"`
}

type overStanding struct {
	Winner  Outcome `json:"winner,omitempty"`
	Forfeit bool    `json:"forfeit,omitempty"`
	Note    string  `json:"note,omitempty"`
	Best    int     `json:"best,omitempty"`
	Rank    int     `json:"rank,omitempty"`
	// RankToday is the one that people are told after a daily.
	RankToday int `json:"rank_today,omitempty"`
	Rating    int `json:"rating,omitempty"`
}

// End tells how the run came out. It returns the game's coach, if there is one.
func (s *Story) End(result Result) (coach func()) {
	if !s.Begun() {
		return nil
	}
	if result.GoesOn() && result.Nickname != "" {
		s.Emit(struct {
			over
			overStanding
		}{over{Event: s.Event("over"), Score: result.Run.Score}, overStanding{Note: "your place is kept, and the run is stored when the contest ends"}})
		return nil
	}
	if result.GoesOn() {
		s.Leave("the run goes on in another connection, now or later")
		return nil
	}
	end := over{Score: result.Run.Score, Ranked: result.Run.Ranked, Run: result.Run.ID}
	if end.Run == "" {
		end.Error = cmp.Or(result.Unsaved, "nothing was played, so nothing was stored")
	}
	if result.View == nil {
		result.View = s.frame.View
	}
	own := s.voice.Conclude(result.View)
	ending := fmt.Sprintf("Game over. Score %d.", end.Score)
	if !s.JSON && result.Outcome != "" && !own.Forfeit && end.Score == 0 {
		ending = "Game over." // some duels are won without points
	}
	end.Event = s.Event("over", own.Words, s.verdict(result.Outcome, own.Forfeit), ending, phrase.Sentence(end.Error))
	if !s.JSON {
		s.Emit(end)
		s.tellGhostVerdict(end.Score)
		return own.Coach
	}
	var fields []string
	for _, part := range []any{end, own.Fields, overStanding{result.Outcome, own.Forfeit, result.Note, result.Best.Score, result.Best.Rank, result.RankToday, result.Rating}} {
		if object, _ := json.Marshal(part); part != nil && len(object) > len("{}") {
			fields = append(fields, string(object[1:len(object)-1]))
		}
	}
	fmt.Fprintf(s.Out, "{%s}\n", strings.Join(fields, ","))
	return nil
}

// Leave ends the story of a game that goes on without its listener.
func (s *Story) Leave(why string) {
	if s.Begun() {
		s.Emit(over{Event: s.Event("over"), Score: s.frame.View.Standing().Score, Error: why})
	}
}

func (s *Story) verdict(outcome Outcome, forfeit bool) string {
	winner := s.Seat()
	switch outcome {
	case "":
		return ""
	case Drawn:
		return "The duel is a draw."
	case Lost:
		winner = 1 - winner
	}
	if forfeit {
		return fmt.Sprintf("%s left. %s won the duel.", s.Who(1-winner), s.Who(winner))
	}
	return s.Who(winner) + " won the duel."
}

// Round is the event for a decided round of a duel.
type Round struct {
	Event
	Winner        Outcome `json:"winner"`
	Score         int     `json:"score"`
	OpponentScore int     `json:"opponent_score"`
}

// Tally counts the rounds of a duel that have been told.
type Tally struct {
	Rounds int
	Wins   [2]int
}

// Round counts one more round, and makes its event. noun is what the game calls a round.
func (s *Story) Round(t *Tally, winner engine.Seat, noun, detail string) Round {
	taker, seat := "Nobody", s.Seat()
	if t.Rounds++; winner != engine.Nobody {
		t.Wins[winner]++
		taker = s.Who(winner)
	}
	words := fmt.Sprintf("%s took the %s. %s %d, %s %d.", taker, noun, s.Who(seat), t.Wins[seat], s.Who(1-seat), t.Wins[1-seat])
	return Round{s.Event("round", detail, words), OutcomeFor(seat, winner), t.Wins[seat], t.Wins[1-seat]}
}
