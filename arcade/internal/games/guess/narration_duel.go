package guess

import (
	"cmp"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

type duelVoice struct {
	*game.Story
	set, decided bool
	// told counts each seat's tries.
	told [2]int
}

type missedTry struct {
	game.Event
	Left int `json:"left"`
}

func (*duelVoice) HowTo() string {
	return howTo + " Fewer tries wins. Each try has 60 seconds."
}

func (g *duelVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(guess.DuelView)
	if view.Phase == guess.Countdown {
		return game.Turn{Early: true}
	}
	if !g.set && (view.Phase == guess.Playing || len(view.Players[0].Tries)+len(view.Players[1].Tries) > 0) {
		tellSecret(g.Story, "The secret", 1, view.Digits, view.MaxTries)
		g.set = true
	}
	for seat := g.nextToTell(view); seat != engine.Nobody; seat = g.nextToTell(view) {
		g.tellTry(view, seat)
	}
	if view.Phase == guess.Over && !view.Forfeit && !g.decided {
		g.decided = true
		event := g.Round(&game.Tally{}, view.Winner, "", "")
		event.Words = "" // the end of the duel says the same
		g.Emit(event)
	}
	return game.Turn{Clock: view.Players[g.Seat()].Left}
}

// nextToTell is the seat with the earliest try that is not yet told.
func (g *duelVoice) nextToTell(view guess.DuelView) engine.Seat {
	first, second := view.Players[0].Tries[g.told[0]:], view.Players[1].Tries[g.told[1]:]
	switch {
	case len(first) > 0 && (len(second) == 0 || first[0].At <= second[0].At):
		return 0
	case len(second) > 0:
		return 1
	}
	return engine.Nobody
}

func (g *duelVoice) tellTry(view guess.DuelView, seat engine.Seat) {
	player := view.Players[seat]
	try := player.Tries[g.told[seat]]
	g.told[seat]++
	left, prefix := view.MaxTries-g.told[seat], ""
	if seat != g.Seat() {
		prefix = "opponent_"
	}
	if seat != g.Seat() || g.Role == game.Watching {
		try.Guess = ""
	}
	if try.Missed {
		g.Emit(missedTry{g.Event(prefix+"timeout", g.Who(seat)+" lost a try to the clock."), left})
	} else {
		tellFeedback(g.Story, prefix+"feedback", cmp.Or(try.Guess, g.Who(seat)), try, view.Digits, left)
	}
	if seat == g.Seat() && player.Done && g.told[seat] == len(player.Tries) && view.Phase != guess.Over {
		g.Say("Waiting for %s to finish.", g.Who(1-seat))
	}
}

func (g *duelVoice) Conclude(last engine.View) (end game.Conclusion) {
	view := last.(guess.DuelView)
	fields := outcome{Won: view.Phase == guess.Over && view.Winner == g.Seat(), Secret: view.Secret}
	if view.Secret != "" {
		end.Words = "The secret was " + view.Secret + "."
		fields.Guesses, fields.OpponentGuesses = guesses(view.Players[g.Seat()]), guesses(view.Players[1-g.Seat()])
	}
	end.Fields, end.Forfeit = fields, view.Forfeit
	end.Coach = func() { reviewTries(g.Story, "Coach.", view.Players[g.Seat()].Tries) }
	return end
}

func guesses(player guess.Duellist) []string {
	list := make([]string, len(player.Tries))
	for i, try := range player.Tries {
		list[i] = try.Guess
	}
	return list
}
