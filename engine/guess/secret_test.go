package guess_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

func distinct(digits string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values([]byte(digits))))) == len(digits)
}

// everySecret is the rule book's definition, and shares no code with the game.
var everySecret = func() (secrets []string) {
	for n := 1000; n <= 9999; n++ {
		if text := strconv.Itoa(n); distinct(text) {
			secrets = append(secrets, text)
		}
	}
	return secrets
}()

func TestCompareAgreesWithCountingPairs(t *testing.T) {
	guesses := []string{"0123", "0987", "0516"}
	for i := 0; i < len(everySecret); i += 41 {
		guesses = append(guesses, everySecret[i])
	}
	for _, secret := range everySecret {
		for _, tried := range append(guesses, secret) {
			var want guess.Feedback
			for i := range 4 {
				for j := range 4 {
					if secret[i] == tried[j] && i == j {
						want.A++
					} else if secret[i] == tried[j] {
						want.B++
					}
				}
			}
			if got := guess.Compare(secret, tried); got != want {
				t.Fatalf("Compare(%s, %s) = %v, want %v", secret, tried, got, want)
			}
		}
	}
}

func TestFeedbackText(t *testing.T) {
	for feedback, want := range map[guess.Feedback][2]string{
		{}:           {"0B0A", "no digit is in the secret"},
		{A: 4}:       {"0B4A", "4 in place"},
		{B: 10}:      {"10B0A", "10 misplaced"},
		{A: 1, B: 2}: {"2B1A", "1 in place, 2 misplaced"},
	} {
		if got := [2]string{feedback.String(), feedback.Words()}; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for a := range 11 {
		for b := range 11 - a {
			if words := (guess.Feedback{A: a, B: b}).Words(); len(words) > 26 {
				t.Errorf("%q is longer than 26 characters", words)
			}
		}
	}
}

func TestSecretsAreEquallyLikely(t *testing.T) {
	const each = 50
	r := engine.NumberedSeed(1).Draw("test", 0)
	drawn := map[string]int{}
	for range each * len(everySecret) {
		secret, err := guess.NewSecret(4, r)
		if err != nil {
			t.Fatal(err)
		}
		drawn[secret]++
	}
	chiSquare := 0.0
	for _, secret := range everySecret {
		if drawn[secret] == 0 {
			t.Fatalf("%s was never drawn", secret)
		}
		chiSquare += math.Pow(float64(drawn[secret]-each), 2) / each
	}
	const freedom = 4535
	if len(drawn) != 4536 || math.Abs(chiSquare-freedom) > 4*math.Sqrt(2*freedom) {
		t.Errorf("%d secrets, with chi-square %.0f; want 4536, and about %d", len(drawn), chiSquare, freedom)
	}
}

func TestSecretLengths(t *testing.T) {
	r := engine.NumberedSeed(2).Draw("test", 0)
	for digits := 1; digits <= 10; digits++ {
		for range 200 {
			if secret, err := guess.NewSecret(digits, r); err != nil || len(secret) != digits || secret[0] == '0' || !distinct(secret) {
				t.Fatalf("NewSecret(%d) = %q, %v", digits, secret, err)
			}
		}
	}
	for _, digits := range []int{-1, 0, 11} {
		if secret, err := guess.NewSecret(digits, r); err == nil {
			t.Errorf("NewSecret(%d) = %q, want an error", digits, secret)
		}
	}
}
