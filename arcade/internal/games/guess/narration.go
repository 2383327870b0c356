package guess

import (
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
