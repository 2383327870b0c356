package guess

import (
	"cmp"
	"fmt"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

func voice(s *game.Story, first engine.View) game.Voice {
	if solo, ok := first.(guess.View); ok {
		// A watcher who comes late starts at the current secret.
		return &soloVoice{Story: s, round: len(solo.Rounds) - 1}
	}
	return &duelVoice{Story: s}
}

func ghostProgress(ghost engine.View) string {
	rounds := ghost.(guess.View).Rounds
	return phrase.Count(len(rounds[len(rounds)-1].Tries), "try", "tries") + " used"
}

// outcome is what Guess adds to the over event.
type outcome struct {
	Won    bool   `json:"won"`
	Secret string `json:"secret,omitempty"`
	// Guesses are those of both sides of a duel, which are no secret once it is over.
	Guesses         []string `json:"guesses,omitempty"`
	OpponentGuesses []string `json:"opponent_guesses,omitempty"`
}

const howTo = "Type a guess and press Enter. A counts right digits in place. B counts right digits misplaced."

type secret struct {
	game.Event
	N      int `json:"n"`
	Digits int `json:"digits"`
	Tries  int `json:"tries"`
}

type feedback struct {
	game.Event
	Guess string `json:"guess"`
	A     int    `json:"a"`
	B     int    `json:"b"`
	Text  string `json:"text"`
	Left  int    `json:"left"`
}

func tellSecret(s *game.Story, title string, n, digits, tries int) {
	words := fmt.Sprintf("%s has %s. %s.", title, phrase.Count(digits, "digit", "different digits"), phrase.Count(tries, "try", "tries"))
	s.Emit(secret{s.Event("secret", words), n, digits, tries})
}

func tellFeedback(s *game.Story, name, label string, try guess.Try, digits, left int) {
	next := phrase.Count(left, "try", "tries") + " left."
	if try.A == digits {
		next = "Found."
	}
	words := fmt.Sprintf("%s: %s. %s", label, try.Feedback, phrase.Sentence(try.Words()))
	s.Emit(feedback{s.Event(name, words, next), try.Guess, try.A, try.B, try.Feedback.String(), left})
}

type soloVoice struct {
	*game.Story
	// round is being told: set says that its secret has been, and tries how many of those.
	round, tries int
	set          bool
}

func (*soloVoice) HowTo() string { return howTo }

func (g *soloVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(guess.View)
	for {
		if !g.set {
			title := "The secret"
			if view.Secrets > 1 {
				title = fmt.Sprintf("Secret %d of %d", g.round+1, view.Secrets)
			}
			tellSecret(g.Story, title, g.round+1, view.Digits, view.MaxTries)
			g.set = true
		}
		for _, try := range view.Rounds[g.round].Tries[g.tries:] {
			g.tries++
			tellFeedback(g.Story, "feedback", try.Guess, try, view.Digits, view.MaxTries-g.tries)
		}
		if g.round == len(view.Rounds)-1 {
			return game.Turn{}
		}
		g.round, g.tries, g.set = g.round+1, 0, false
	}
}

func (g *soloVoice) Conclude(last engine.View) (end game.Conclusion) {
	view := last.(guess.View)
	secret := view.Rounds[len(view.Rounds)-1].Secret
	end.Fields = outcome{Won: view.Won, Secret: secret}
	switch {
	case view.Won:
		end.Words = g.Who(g.Seat()) + " won."
	case secret != "":
		end.Words = "The secret was " + secret + "."
	}
	end.Coach = func() {
		for i, round := range view.Rounds {
			title := "Coach."
			if view.Secrets > 1 {
				title = fmt.Sprintf("Coach, on secret %d.", i+1)
			}
			reviewTries(g.Story, title, round.Tries)
		}
	}
	return end
}

func reviewTries(s *game.Story, title string, tries []guess.Try) {
	for i, advice := range guess.Review(tries) {
		if i == 0 {
			s.Say("%s", title)
		}
		if tries[i].Missed {
			continue
		}
		words := fmt.Sprintf("Try %d, %s: %s possible, then %d.", i+1, tries[i].Guess, phrase.Count(advice.Before, "secret", "secrets"), advice.After)
		if advice.Contradicts > 0 {
			words += fmt.Sprintf(" Try %d had ruled it out.", advice.Contradicts)
		}
		if advice.Better != "" {
			words += " " + advice.Better + " was better."
		}
		s.Say("%s", words)
	}
}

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
