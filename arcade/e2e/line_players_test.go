package e2e_test

import (
	"fmt"
	"slices"
	"strconv"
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

// newDeduction starts with every secret possible.
func newDeduction() (possible []string) {
	for n := 1000; n < 10000; n++ {
		if secret := strconv.Itoa(n); len(slices.Compact(slices.Sorted(slices.Values([]byte(secret))))) == 4 {
			possible = append(possible, secret)
		}
	}
	return possible
}

// deduceToTheEnd plays one secret out, always guessing one that is still possible.
func deduceToTheEnd(session *arcadetest.Lines) {
	possible := newDeduction()
	for {
		guessed := possible[len(possible)/3]
		session.Send(guessed)
		feedback := session.Await("feedback")
		if feedback.Int("a") == 4 || feedback.Int("left") == 0 {
			return
		}
		possible = slices.DeleteFunc(possible, func(secret string) bool {
			return guess.Compare(secret, guessed).String() != feedback.Text("text")
		})
	}
}
