package narrate

import (
	"time"

	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

type twentyFourDuel struct {
	*Story
	tally tally
	// attempts counts those told, and dealt is the number of the last hand told.
	attempts, dealt int
}

func newTwentyFourDuel(s *Story, first twentyfour.DuelView) *twentyFourDuel {
	s.takeSide(first.Seat)
	t := &twentyFourDuel{Story: s}
	if s.watching() {
		t.attempts, t.tally = len(first.Record), tally{rounds: len(first.Rounds), wins: first.Scores}
	}
	return t
}

func (*twentyFourDuel) howTo() string {
	return twentyFourHowTo + " The first right answer takes the hand. A wrong or empty one locks you out of it. First to five."
}

func (t *twentyFourDuel) follow(frame play.Frame) turn {
	view := frame.View.(twentyfour.DuelView)
	for _, decided := range view.Rounds[t.tally.rounds:] {
		t.tellPlay(view, decided.Hand, 0)
		t.tally.add(decided.Winner)
		event := t.round(t.tally, decided.Winner, "hand", "")
		if event.Solution = decided.Solution; decided.Winner != t.seat {
			event.words += " One solution is " + decided.Solution + "."
		}
		t.emit(event)
	}
	if view.Number > t.tally.rounds {
		t.tellPlay(view, view.Hand, t.handClock(view.Left))
	}
	if view.Phase != twentyfour.Playing || view.Locked[t.seat] {
		return turn{}
	}
	return turn{clock: view.Left}
}

// tellPlay tells the hand that the tally has reached, and the attempts at it.
func (t *twentyFourDuel) tellPlay(view twentyfour.DuelView, cards twentyfour.Hand, clock time.Duration) {
	number := t.tally.rounds + 1
	if t.dealt < number {
		t.dealt = number
		t.tellHand(hand{Cards: cards, Score: t.tally.wins[t.seat], N: number}, clock)
	}
	for _, attempt := range view.Record[t.attempts:] {
		if attempt.Number > number {
			return
		}
		t.attempts++
		switch {
		case attempt.Seat != t.seat && attempt.Verdict == twentyfour.Wrong:
			t.emit(t.head("opponent_wrong", t.who(attempt.Seat)+" dropped out of this hand."))
		case attempt.Seat == t.seat && attempt.Verdict == twentyfour.Wrong && attempt.Solution == "":
			t.tellAttempt(attempt, t.who(t.seat)+" dropped out of this hand.")
		case attempt.Seat == t.seat:
			t.tellAttempt(attempt, "")
		}
	}
}

func (t *twentyFourDuel) conclude(last engine.View, end *over) {
	view := last.(twentyfour.DuelView)
	end.Forfeit = view.Forfeit
	end.coach = func() { t.reviewHands(view.Record) }
}
