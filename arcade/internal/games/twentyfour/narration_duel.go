package twentyfour

import (
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

type duelVoice struct {
	*game.Story
	tally game.Tally
	// attempts counts those told, and dealt is the number of the last hand told.
	attempts, dealt int
}

type round struct {
	game.Round
	Solution string `json:"solution,omitempty"`
}

func newDuelVoice(s *game.Story, first twentyfour.DuelView) *duelVoice {
	t := &duelVoice{Story: s}
	if s.Role == game.Watching {
		t.attempts, t.tally = len(first.Record), game.Tally{Rounds: len(first.Rounds), Wins: first.Scores}
	}
	return t
}

func (*duelVoice) HowTo() string {
	return howTo + " The first right answer takes the hand. A wrong or empty one locks you out of it. First to five."
}

func (t *duelVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(twentyfour.DuelView)
	for _, decided := range view.Rounds[t.tally.Rounds:] {
		t.tellPlay(view, decided.Hand, 0)
		event := round{t.Round(&t.tally, decided.Winner, "hand", ""), decided.Solution}
		if decided.Winner != t.Seat() {
			event.Words += " One solution is " + decided.Solution + "."
		}
		t.Emit(event)
	}
	if view.Number > t.tally.Rounds {
		t.tellPlay(view, view.Hand, handClock(t.Story, frame, view.Left))
	}
	if view.Phase != twentyfour.Playing || view.Locked[t.Seat()] {
		return game.Turn{}
	}
	return game.Turn{Clock: view.Left}
}

// tellPlay tells the hand that the tally has reached, and the attempts at it.
func (t *duelVoice) tellPlay(view twentyfour.DuelView, cards twentyfour.Hand, clock time.Duration) {
	number := t.tally.Rounds + 1
	if t.dealt < number {
		t.dealt = number
		tellHand(t.Story, hand{Cards: cards, Score: t.tally.Wins[t.Seat()], N: number}, clock)
	}
	for _, attempt := range view.Record[t.attempts:] {
		if attempt.Number > number {
			return
		}
		t.attempts++
		switch {
		case attempt.Seat != t.Seat() && attempt.Verdict == twentyfour.Wrong:
			t.Emit(t.Event("opponent_wrong", t.Who(attempt.Seat)+" dropped out of this hand."))
		case attempt.Seat == t.Seat() && attempt.Verdict == twentyfour.Wrong && attempt.Solution == "":
			tellAttempt(t.Story, attempt, t.Who(t.Seat())+" dropped out of this hand.")
		case attempt.Seat == t.Seat():
			tellAttempt(t.Story, attempt, "")
		}
	}
}

func (t *duelVoice) Conclude(last engine.View) (end game.Conclusion) {
	view := last.(twentyfour.DuelView)
	end.Forfeit = view.Forfeit
	end.Coach = func() { reviewHands(t.Story, view.Record) }
	return end
}
