package narrate

import (
	"fmt"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// Guess narrates Guess the Number.
func Guess() Narrator {
	return Narrator{
		voice: func(s *Story, first engine.View) voice {
			if duel, ok := first.(guess.DuelView); ok {
				s.takeSide(duel.Seat)
				return &guessDuel{Story: s}
			}
			// A watcher who comes late starts at the current secret.
			return &guessSolo{Story: s, round: len(first.(guess.View).Rounds) - 1}
		},
		pace: func(ghost engine.View) string {
			rounds := ghost.(guess.View).Rounds
			return phrase.Count(len(rounds[len(rounds)-1].Tries), "try", "tries") + " used"
		},
	}
}

const guessHowTo = "Type a guess and press Enter. A counts right digits in place. B counts right digits misplaced."

type secret struct {
	head
	N      int `json:"n"`
	Digits int `json:"digits"`
	Tries  int `json:"tries"`
}

type feedback struct {
	head
	Guess string `json:"guess"`
	A     int    `json:"a"`
	B     int    `json:"b"`
	Text  string `json:"text"`
	Left  int    `json:"left"`
}

func (s *Story) tellSecret(title string, n, digits, tries int) {
	words := fmt.Sprintf("%s has %s. %s.", title, phrase.Count(digits, "digit", "different digits"), phrase.Count(tries, "try", "tries"))
	s.emit(secret{s.head("secret", words), n, digits, tries})
}

func (s *Story) tellFeedback(name, label string, try guess.Try, digits, left int) {
	next := phrase.Count(left, "try", "tries") + " left."
	if try.A == digits {
		next = "Found."
	}
	words := fmt.Sprintf("%s: %s. %s", label, try.Feedback, Sentence(try.Words()))
	s.emit(feedback{s.head(name, words, next), try.Guess, try.A, try.B, try.Feedback.String(), left})
}

type guessSolo struct {
	*Story
	// round is being told: set says that its secret has been, and tries how many of those.
	round, tries int
	set          bool
}

func (*guessSolo) howTo() string { return guessHowTo }

func (g *guessSolo) follow(frame play.Frame) turn {
	view := frame.View.(guess.View)
	for {
		if !g.set {
			title := "The secret"
			if view.Secrets > 1 {
				title = fmt.Sprintf("Secret %d of %d", g.round+1, view.Secrets)
			}
			g.tellSecret(title, g.round+1, view.Digits, view.MaxTries)
			g.set = true
		}
		for _, try := range view.Rounds[g.round].Tries[g.tries:] {
			g.tries++
			g.tellFeedback("feedback", try.Guess, try, view.Digits, view.MaxTries-g.tries)
		}
		if g.round == len(view.Rounds)-1 {
			return turn{}
		}
		g.round, g.tries, g.set = g.round+1, 0, false
	}
}

func (g *guessSolo) conclude(last engine.View, end *over) {
	view := last.(guess.View)
	end.Won, end.Secret = &view.Won, view.Rounds[len(view.Rounds)-1].Secret
	switch {
	case view.Won:
		end.how = g.who(g.seat) + " won."
	case end.Secret != "":
		end.how = "The secret was " + end.Secret + "."
	}
	end.coach = func() {
		for i, round := range view.Rounds {
			title := "Coach."
			if view.Secrets > 1 {
				title = fmt.Sprintf("Coach, on secret %d.", i+1)
			}
			g.reviewTries(title, round.Tries)
		}
	}
}

func (s *Story) reviewTries(title string, tries []guess.Try) {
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
