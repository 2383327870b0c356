// Package digit reads the decimal digits of every script, for the engines that take numbers.
package digit

import "unicode"

// Fold turns a digit of any script into 0 to 9, and leaves any other character as it is.
func Fold(r rune) rune {
	if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
		return r
	}
	// Unicode keeps each set of digits together, from 0 to 9. Some sets adjoin.
	before := rune(0)
	for unicode.IsDigit(r - before - 1) {
		before++
	}
	return '0' + before%10
}
