package narrate

import (
	"cmp"

	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

type guessDuel struct {
	*Story
	set, decided bool
	// told counts each seat's tries.
	told [2]int
}

type missedTry struct {
	head
	Left int `json:"left"`
}

func (*guessDuel) howTo() string {
	return guessHowTo + " Fewer tries wins. Each try has 60 seconds."
}

func (g *guessDuel) follow(frame play.Frame) turn {
	view := frame.View.(guess.DuelView)
	if view.Phase == guess.Countdown {
		return turn{early: true}
	}
	if !g.set && (view.Phase == guess.Playing || len(view.Players[0].Tries)+len(view.Players[1].Tries) > 0) {
		g.tellSecret("The secret", 1, view.Digits, view.MaxTries)
		g.set = true
	}
	for seat := g.nextToTell(view); seat != engine.Nobody; seat = g.nextToTell(view) {
		g.tellTry(view, seat)
	}
	if view.Phase == guess.Over && !view.Forfeit && !g.decided {
		g.decided = true
		var only tally
		only.add(view.Winner)
		event := g.round(only, view.Winner, "", "")
		event.words = "" // the end of the duel says the same
		g.emit(event)
	}
	return turn{clock: view.Players[g.seat].Left}
}

// nextToTell is the seat with the earliest try that is not yet told.
func (g *guessDuel) nextToTell(view guess.DuelView) engine.Seat {
	first, second := view.Players[0].Tries[g.told[0]:], view.Players[1].Tries[g.told[1]:]
	switch {
	case len(first) > 0 && (len(second) == 0 || first[0].At <= second[0].At):
		return 0
	case len(second) > 0:
		return 1
	}
	return engine.Nobody
}

func (g *guessDuel) tellTry(view guess.DuelView, seat engine.Seat) {
	player := view.Players[seat]
	try := player.Tries[g.told[seat]]
	g.told[seat]++
	left, prefix := view.MaxTries-g.told[seat], ""
	if seat != g.seat {
		prefix = "opponent_"
	}
	if seat != g.seat || g.watching() {
		try.Guess = ""
	}
	if try.Missed {
		g.emit(missedTry{g.head(prefix+"timeout", g.who(seat)+" lost a try to the clock."), left})
	} else {
		g.tellFeedback(prefix+"feedback", cmp.Or(try.Guess, g.who(seat)), try, view.Digits, left)
	}
	if seat == g.seat && player.Done && g.told[seat] == len(player.Tries) && view.Phase != guess.Over {
		g.Say("Waiting for %s to finish.", g.who(1-seat))
	}
}

func (g *guessDuel) conclude(last engine.View, end *over) {
	view := last.(guess.DuelView)
	won := end.Winner == play.Won
	end.Won, end.Secret, end.Forfeit = &won, view.Secret, view.Forfeit
	if view.Secret != "" {
		end.how = "The secret was " + view.Secret + "."
		end.Guesses, end.OpponentGuesses = guesses(view.Players[g.seat]), guesses(view.Players[1-g.seat])
	}
	end.coach = func() { g.reviewTries("Coach.", view.Players[g.seat].Tries) }
}

func guesses(player guess.Duellist) []string {
	list := make([]string, len(player.Tries))
	for i, try := range player.Tries {
		list[i] = try.Guess
	}
	return list
}
