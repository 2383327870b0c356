package guess

import (
	"fmt"
	"math/bits"
	"slices"
)

// code is four different digits, packed so that comparing two takes a few
// instructions and needs no table.
type code struct {
	// places has a digit in each group of four bits, the first one highest.
	places uint16
	// digits has bit d set for each digit d.
	digits uint16
}

const (
	codeCount   = 10 * 9 * 8 * 7
	secretCount = 9 * 9 * 8 * 7
	// outcomes is more than any outcome.
	outcomes = 32
	// found is the outcome of guessing the secret.
	found = usualDigits*5 + usualDigits
)

func (c code) with(digit uint16) code { return code{c.places<<4 | digit, c.digits | 1<<digit} }

func (c code) has(digit uint16) bool { return c.digits&(1<<digit) != 0 }

func (c code) String() string { return fmt.Sprintf("%04x", c.places) }

func parseCode(text string) (code, bool) {
	var c code
	for _, r := range text {
		if r < '0' || r > '9' {
			return code{}, false
		}
		c = c.with(uint16(r - '0'))
	}
	return c, len(text) == usualDigits && bits.OnesCount16(c.digits) == usualDigits
}

// outcome numbers the feedback between two codes: five for each digit in
// place, and one for each that they share.
func (c code) outcome(other code) int {
	differ := c.places ^ other.places
	differ |= differ >> 2
	differ |= differ >> 1
	inPlace := bits.OnesCount16(^differ & 0x1111)
	return inPlace*5 + bits.OnesCount16(c.digits&other.digits)
}

func (f Feedback) outcome() int { return f.A*5 + f.A + f.B }

// allSecrets lists the 4,536 secrets in ascending order.
func allSecrets() []code {
	var nothingAlike lookalikes
	return slices.DeleteFunc(nothingAlike.guesses(), func(c code) bool { return c.places>>12 == 0 })
}

// narrow keeps, in place, the secrets that would answer a guess in this way.
func narrow(possible []code, guess code, feedback Feedback) []code {
	want := feedback.outcome()
	return slices.DeleteFunc(possible, func(secret code) bool { return secret.outcome(guess) != want })
}
