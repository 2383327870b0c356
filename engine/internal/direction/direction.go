// Package direction reads up, down, left and right as people type them, for
// every engine that is steered.
package direction

import (
	"strings"
	"unicode"
)

const maxBytes = 1024

var letters = map[string]string{
	"": "", "w": "w", "up": "w", "s": "s", "down": "s", "a": "a", "left": "a", "d": "d", "right": "d",
	// The same four keys on Russian, Ukrainian and Greek keyboards.
	"ц": "w", "ы": "s", "і": "s", "ф": "a", "в": "d", "ς": "w", "σ": "s", "α": "a", "δ": "d",
}

// Letter reads a direction, or its letter, as w, a, s or d; a blank gives "".
// Letter case, full-width letters, surrounding spaces and invisible characters
// make no difference.
func Letter(text string) (letter string, ok bool) {
	if letter, ok = letters[text]; !ok && len(text) <= maxBytes {
		letter, ok = letters[strings.TrimSpace(strings.Map(plain, text))]
	}
	return letter, ok
}

func plain(r rune) rune {
	if unicode.Is(unicode.Cf, r) { // byte-order marks and zero-width spaces
		return -1
	}
	if '！' <= r && r <= '～' {
		r += '!' - '！'
	}
	return unicode.ToLower(r)
}
