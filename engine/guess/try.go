package guess

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/arcade/engine/internal/digit"
)

// maxTyped is the longest input, in bytes.
const maxTyped = 1024

// Try is a guess and its answer.
type Try struct {
	// Guess is the digits alone. In a duel it is empty while it is hidden.
	Guess string
	Feedback
	// At is the run's clock when the try was made.
	At time.Duration
	// Missed marks a try in a duel that was lost to the clock. It has no guess.
	Missed bool
}

// String shows the whole try. Without it, printing one would show only the
// embedded feedback.
func (t Try) String() string {
	if t.Missed {
		return "missed"
	}
	return strings.TrimSpace(t.Guess + " " + t.Feedback.String())
}

// judge makes a try of what a player typed, or says why it is none.
func judge(secret, typed string, earlier []Try, at time.Duration) (Try, error) {
	guess, err := readDigits(typed)
	if err != nil {
		return Try{}, err
	}
	if len(guess) != len(secret) {
		return Try{}, fmt.Errorf("a guess has %s, and that has %d", countDigits(len(secret)), len(guess))
	}
	for _, digit := range guess {
		if n := strings.Count(guess, string(digit)); n > 1 {
			return Try{}, fmt.Errorf("%c is there %s: the digits must all differ", digit, countTimes(n))
		}
	}
	if i := slices.IndexFunc(earlier, func(try Try) bool { return try.Guess == guess }); i >= 0 {
		return Try{}, fmt.Errorf("you have already tried %s: it gave %s", guess, earlier[i].Feedback)
	}
	return Try{Guess: guess, Feedback: Compare(secret, guess), At: at}, nil
}

func readDigits(typed string) (string, error) {
	if len(typed) > maxTyped {
		return "", fmt.Errorf("that is too long for a guess: the limit is %d bytes", maxTyped)
	}
	var digits []rune
	for _, r := range typed {
		switch {
		case unicode.IsDigit(r):
			digits = append(digits, digit.Fold(r))
		case !separates(r):
			return "", fmt.Errorf("%s is not a digit: use 0 to 9", describe(r))
		}
	}
	return string(digits), nil
}

// separates covers spaces, the commas of every input method, and the invisible
// characters that come along with pasted text.
func separates(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",，、､،", r) ||
		unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// describe never returns a character that a terminal would act on.
func describe(r rune) string {
	if r == utf8.RuneError {
		return "a byte that is not UTF-8"
	}
	if unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) {
		return fmt.Sprintf("%q", r)
	}
	return fmt.Sprintf("%U", r)
}

func countDigits(n int) string {
	if n == 1 {
		return "1 digit"
	}
	return fmt.Sprintf("%d digits", n)
}

func countTimes(n int) string {
	if n == 2 {
		return "twice"
	}
	return fmt.Sprintf("%d times", n)
}
