package guess_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

func triesAt(secret, guesses string) (tries []guess.Try) {
	for text := range strings.FieldsSeq(guesses) {
		tries = append(tries, guess.Try{Guess: text, Feedback: guess.Compare(secret, text)})
	}
	return tries
}

func averageLeft(possible []string, tried string) float64 {
	sizes := map[guess.Feedback]int{}
	for _, secret := range possible {
		sizes[guess.Compare(secret, tried)]++
	}
	sum := 0
	for _, secret := range possible {
		if secret != tried {
			sum += sizes[guess.Compare(secret, tried)]
		}
	}
	return float64(sum) / float64(len(possible))
}

func TestReviewAgreesWithPlainCounting(t *testing.T) {
	r := engine.NumberedSeed(3).Draw("test", 0)
	advised := 0
	for range 15 {
		var guesses string
		for range 7 {
			guesses += everySecret[r.IntN(len(everySecret))] + " "
		}
		tries := triesAt(everySecret[r.IntN(len(everySecret))], guesses)
		for i, advice := range guess.Review(tries) {
			before, tried := fits(tries[:i]), tries[i].Guess
			if advice.Before != len(before) || advice.After != len(fits(tries[:i+1])) || math.Abs(advice.Leaves-averageLeft(before, tried)) > 1e-9 {
				t.Fatalf("try %d of %v has wrong counts: %+v", i+1, tries, advice)
			}
			if (advice.Contradicts == 0) != slices.Contains(before, tried) {
				t.Fatalf("try %d of %v: %+v", i+1, tries, advice)
			}
			if advice.Better == "" {
				continue
			}
			advised++
			if advice.BetterLeaves >= advice.Leaves || math.Abs(advice.BetterLeaves-averageLeft(before, advice.Better)) > 1e-9 {
				t.Fatalf("try %d of %v got advice that is no better: %+v", i+1, tries, advice)
			}
		}
	}
	if advised == 0 {
		t.Error("random guesses got no advice")
	}
}

func TestReviewNamesTheFirstContradictedTry(t *testing.T) {
	var got []int
	for _, advice := range guess.Review(triesAt("2456", "1789 2345 1234 0236 2456")) {
		got = append(got, advice.Contradicts)
	}
	if want := []int{0, 0, 1, 2, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestReviewOfAMissAndALuckyWin(t *testing.T) {
	review := guess.Review(append([]guess.Try{{Missed: true}}, triesAt("2456", "2465 2456")...))
	if want := (guess.Advice{Before: 4536, After: 4536, Leaves: 4536, Better: "1234", BetterLeaves: 829.625}); review[0] != want {
		t.Errorf("a miss got %+v, want %+v", review[0], want)
	}
	if win := review[2]; win.Better != "" || win.After != 1 || win.Contradicts != 0 {
		t.Errorf("a win got %+v", win)
	}
}

func TestReviewDeclines(t *testing.T) {
	for name, tries := range map[string][]guess.Try{
		"no tries":            nil,
		"three digits":        triesAt("123", "456"),
		"five digits":         triesAt("12345", "45678"),
		"a repeated digit":    {{Guess: "1123"}},
		"a hidden guess":      {{Feedback: guess.Feedback{A: 1}}},
		"impossible feedback": {{Guess: "1234", Feedback: guess.Feedback{A: 3, B: 1}}},
		"too many tries":      triesAt("2456", strings.Repeat("1234 ", 21)),
	} {
		if review := guess.Review(tries); review != nil {
			t.Errorf("%s: got %+v", name, review)
		}
	}
}

func BenchmarkReview(b *testing.B) {
	for name, tries := range map[string][]guess.Try{
		"sensible": triesAt("2456", "1234 1567 2358 2496 2456"),
		// These learn as little as they can, so every try uses all the budget it may.
		"useless":  triesAt("5678", "0125 0152 0215 0251 1025 1052 1205 1250 2015 2051 2105 2150 0512 0521 1502 1520 2501 2510 5012 5021"),
		"repeated": triesAt("5678", "0125"+strings.Repeat(" 1346", 19)),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if len(guess.Review(tries)) != len(tries) {
					b.Fatal("no review")
				}
			}
		})
	}
}
