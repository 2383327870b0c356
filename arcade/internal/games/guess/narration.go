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

func (v *soloVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(guess.View)
	for {
		if !v.set {
			title := "The secret"
			if view.Contest {
				title = fmt.Sprint("Secret ", v.round+1)
			} else if view.Secrets > 1 {
				title = fmt.Sprintf("Secret %d of %d", v.round+1, view.Secrets)
			}
			tellSecret(v.Story, title, v.round+1, view.Digits, view.MaxTries)
			v.set = true
		}
		for _, try := range view.Rounds[v.round].Tries[v.tries:] {
			v.tries++
			tellFeedback(v.Story, "feedback", try.Guess, try, view.Digits, view.MaxTries-v.tries)
		}
		if v.round == len(view.Rounds)-1 {
			return game.Turn{}
		}
		if !view.Rounds[v.round].Solved {
			v.Say("That secret is missed.")
		}
		v.round, v.tries, v.set = v.round+1, 0, false
	}
}

func (v *soloVoice) Conclude(last engine.View) (end game.Conclusion) {
	view := last.(guess.View)
	secret := view.Rounds[len(view.Rounds)-1].Secret
	end.Fields = outcome{Won: view.Won, Secret: secret}
	switch {
	case view.Won:
		end.Words = v.Who(v.Seat()) + " won."
	case secret != "":
		end.Words = "The secret was " + secret + "."
	}
	end.Coach = func() {
		for i, round := range view.Rounds {
			title := "Coach."
			if view.Secrets > 1 {
				title = fmt.Sprintf("Coach, on secret %d.", i+1)
			}
			reviewTries(v.Story, title, round.Tries, view.MaxTries)
		}
	}
	return end
}

func reviewTries(s *game.Story, title string, tries []guess.Try, maxTries int) {
	for i, said := range remarks(tries, maxTries) {
		if i == 0 {
			s.Say("%s", title)
		}
		if !tries[i].Missed {
			s.Say("Try %d, %s: %s %s", i+1, tries[i].Guess, said.verdict, said.detail)
		}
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

func (v *duelVoice) Follow(frame game.Frame) game.Turn {
	view := frame.View.(guess.DuelView)
	if view.Phase == guess.Countdown {
		return game.Turn{Early: true}
	}
	if !v.set && (view.Phase == guess.Playing || len(view.Players[0].Tries)+len(view.Players[1].Tries) > 0) {
		tellSecret(v.Story, "The secret", 1, view.Digits, view.MaxTries)
		v.set = true
	}
	for seat := v.nextToTell(view); seat != engine.Nobody; seat = v.nextToTell(view) {
		v.tellTry(view, seat)
	}
	if view.Phase == guess.Over && !view.Forfeit && !v.decided {
		v.decided = true
		event := v.Round(&game.Tally{}, view.Winner, "", "")
		event.Words = "" // the end of the duel says the same
		v.Emit(event)
	}
	return game.Turn{Clock: view.Players[v.Seat()].Left}
}

// nextToTell is the seat with the earliest try that is not yet told.
func (v *duelVoice) nextToTell(view guess.DuelView) engine.Seat {
	first, second := view.Players[0].Tries[v.told[0]:], view.Players[1].Tries[v.told[1]:]
	switch {
	case len(first) > 0 && (len(second) == 0 || first[0].At <= second[0].At):
		return 0
	case len(second) > 0:
		return 1
	}
	return engine.Nobody
}

func (v *duelVoice) tellTry(view guess.DuelView, seat engine.Seat) {
	player := view.Players[seat]
	try := player.Tries[v.told[seat]]
	v.told[seat]++
	left, prefix := view.MaxTries-v.told[seat], ""
	if seat != v.Seat() {
		prefix = "opponent_"
	}
	if seat != v.Seat() || v.Role == game.Watching {
		try.Guess = ""
	}
	if try.Missed {
		v.Emit(missedTry{v.Event(prefix+"timeout", v.Who(seat)+" lost a try to the clock."), left})
	} else {
		tellFeedback(v.Story, prefix+"feedback", cmp.Or(try.Guess, v.Who(seat)), try, view.Digits, left)
	}
	if seat == v.Seat() && player.Done && v.told[seat] == len(player.Tries) && view.Phase != guess.Over {
		v.Say("Waiting for %s to finish.", v.Who(1-seat))
	}
}

func (v *duelVoice) Conclude(last engine.View) (end game.Conclusion) {
	view := last.(guess.DuelView)
	fields := outcome{Won: view.Phase == guess.Over && view.Winner == v.Seat(), Secret: view.Secret}
	if view.Secret != "" {
		end.Words = "The secret was " + view.Secret + "."
		fields.Guesses, fields.OpponentGuesses = guesses(view.Players[v.Seat()]), guesses(view.Players[1-v.Seat()])
	}
	end.Fields, end.Forfeit = fields, view.Forfeit
	end.Coach = func() { reviewTries(v.Story, "Coach.", view.Players[v.Seat()].Tries, view.MaxTries) }
	return end
}

func guesses(player guess.Duellist) []string {
	list := make([]string, len(player.Tries))
	for i, try := range player.Tries {
		list[i] = try.Guess
	}
	return list
}
