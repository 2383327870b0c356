package guess

import (
	"math"
	"slices"
	"testing"

	"example.com/arcade/engine"
)

// playAll follows the coach against every possible secret at once, and counts
// the secrets by the try that finds them.
func playAll(possible []code, try, budget int, foundOn map[int]int) {
	guess, spent := bestGuess(possible, budget/2)
	groups := map[Feedback][]code{}
	for _, secret := range possible {
		feedback := Compare(secret.String(), guess.String())
		groups[feedback] = append(groups[feedback], secret)
	}
	for feedback, group := range groups {
		if feedback.A == 4 {
			foundOn[try]++
		} else if try < mostTries {
			playAll(group, try+1, budget-spent, foundOn)
		}
	}
}

func TestCoachPlaysWell(t *testing.T) {
	foundOn := map[int]int{}
	playAll(allSecrets(), 1, reviewBudget, foundOn)
	secrets, total, worst := 0, 0, 0
	for try, n := range foundOn {
		secrets, total, worst = secrets+n, total+try*n, max(worst, try)
	}
	average := float64(total) / float64(secrets)
	t.Logf("%.4f tries on average, %d at most; secrets by try: %v", average, worst, foundOn)
	if secrets != 4536 || average > 5.2 || worst > 7 {
		t.Errorf("found %d secrets in %.4f tries on average and %d at most; want 4536, 5.2 and 7", secrets, average, worst)
	}
}

// The shortcuts (lookalike digits, stopping at a perfect guess) must lose nothing.
func TestBestGuessMatchesAFullSearch(t *testing.T) {
	var nothingAlike lookalikes
	every := nothingAlike.guesses()
	r := engine.NumberedSeed(1).Draw("test", 0)
	for range 8 {
		possible := allSecrets()
		secret := possible[r.IntN(len(possible))]
		for len(possible) > 1 {
			guess := every[r.IntN(len(every))]
			if possible = narrow(possible, guess, Compare(secret.String(), guess.String())); len(possible) == secretCount {
				continue
			}
			want := math.MaxInt
			for _, other := range every {
				want = min(want, crowding(possible, other))
			}
			if best, _ := bestGuess(possible, math.MaxInt); crowding(possible, best) != want {
				t.Fatalf("among %d secrets, %v scores %d and the best guess %d", len(possible), best, crowding(possible, best), want)
			}
		}
	}
}

func TestBestGuessKeepsToItsBudget(t *testing.T) {
	guess, _ := parseCode("1234")
	possible := narrow(allSecrets(), guess, Feedback{B: 1})
	for _, budget := range []int{0, 1, 50_000} {
		best, spent := bestGuess(possible, budget)
		if spent > budget+len(possible)+guessOverhead || !slices.Contains(possible, best) {
			t.Errorf("with a budget of %d it spent %d and chose %v", budget, spent, best)
		}
	}
}

func TestPackedOutcomeAgreesWithCompare(t *testing.T) {
	var nothingAlike lookalikes
	every := nothingAlike.guesses()
	if len(every) != 5040 {
		t.Fatalf("there are %d guesses, want 5040", len(every))
	}
	for i := 0; i < len(every); i += 211 {
		guess := every[i].String()
		for _, secret := range allSecrets() {
			if got, want := secret.outcome(every[i]), Compare(secret.String(), guess); got != want.outcome() {
				t.Fatalf("%v against %v has outcome %d, want that of %v", guess, secret, got, want)
			}
		}
	}
}
