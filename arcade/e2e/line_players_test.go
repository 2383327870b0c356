package e2e_test

import (
	"fmt"
	"slices"
	"strings"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/guess"
	"example.com/arcade/engine/twentyfour"
)

func handOfEvent(event arcadetest.Event) twentyfour.Hand { return twentyfour.Hand(event.Ints("cards")) }

func rightAnswerTo(event arcadetest.Event) string { return twentyfour.Solve(handOfEvent(event))[0] }

// wrongAnswerTo uses the right cards for another value.
func wrongAnswerTo(event arcadetest.Event) string {
	h := handOfEvent(event)
	if h[0]+h[1]+h[2]+h[3] != 24 {
		return fmt.Sprintf("%d+%d+%d+%d", h[0], h[1], h[2], h[3])
	}
	return fmt.Sprintf("%d+%d+%d-%d", h[0], h[1], h[2], h[3])
}

// answerAloud waits for a hand in --plain, and returns a solution.
func answerAloud(session *arcadetest.Lines) string {
	_, cards, _ := strings.Cut(session.WaitFor(". Cards "), ". Cards ")
	cards, _, _ = strings.Cut(cards, ".")
	hand, _ := twentyfour.ParseHand(cards)
	return twentyfour.Solve(hand)[0]
}

// deduction is the secrets that fit the feedback so far.
type deduction []string

func newDeduction() (all deduction) {
	for n := 1000; n < 10000; n++ {
		secret := fmt.Sprint(n)
		if len(slices.Compact(slices.Sorted(slices.Values([]byte(secret))))) == 4 {
			all = append(all, secret)
		}
	}
	return all
}

// try guesses a secret that is still possible, and reports whether that was the last try.
func (d *deduction) try(session *arcadetest.Lines) (last bool) {
	guessed := (*d)[len(*d)/3]
	session.Send(guessed)
	feedback := session.Await("feedback")
	*d = slices.DeleteFunc(*d, func(secret string) bool { return guess.Compare(secret, guessed).String() != feedback.Text("text") })
	return feedback.Int("a") == 4 || feedback.Int("left") == 0
}

// deduceToTheEnd plays one secret out, and returns the tries that it took.
func deduceToTheEnd(session *arcadetest.Lines) (tries int) {
	d := newDeduction()
	for tries = 1; !d.try(session); {
		tries++
	}
	return tries
}
