package guess

import (
	"fmt"
	"strings"

	"example.com/arcade/engine"
)

// NewSecret draws 1 to 10 different digits that do not start with 0. Every
// such secret is equally likely.
func NewSecret(digits int, r *engine.Rand) (string, error) {
	if digits < 1 || digits > mostDigits {
		return "", fmt.Errorf("a secret has 1 to %d digits, not %d", mostDigits, digits)
	}
	pool := []byte("0123456789")
	for place := range digits {
		// The first draw passes over the 0 at the front of the pool.
		from := max(place, 1)
		drawn := from + r.IntN(len(pool)-from)
		pool[place], pool[drawn] = pool[drawn], pool[place]
	}
	return string(pool[:digits]), nil
}

// Feedback is the answer to a guess.
type Feedback struct {
	// A counts the right digits in the right place.
	A int
	// B counts the right digits in a wrong place.
	B int
}

// Compare answers a guess. Neither it nor the secret may repeat a digit.
func Compare(secret, guess string) Feedback {
	var feedback Feedback
	for place := range len(guess) {
		switch found := strings.IndexByte(secret, guess[place]); {
		case found == place:
			feedback.A++
		case found >= 0:
			feedback.B++
		}
	}
	return feedback
}

// String is the short form, B first: "2B1A".
func (f Feedback) String() string { return fmt.Sprintf("%dB%dA", f.B, f.A) }

// Words says the same in at most 26 characters: "1 in place, 2 misplaced".
func (f Feedback) Words() string {
	switch {
	case f == Feedback{}:
		return "no digit is in the secret"
	case f.B == 0:
		return fmt.Sprintf("%d in place", f.A)
	case f.A == 0:
		return fmt.Sprintf("%d misplaced", f.B)
	default:
		return fmt.Sprintf("%d in place, %d misplaced", f.A, f.B)
	}
}
