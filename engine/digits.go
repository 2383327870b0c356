package engine

import (
	"strings"

	"example.com/arcade/engine/internal/digit"
)

// FoldDigits turns the decimal digits of every script into 0 to 9, as the games read them.
func FoldDigits(text string) string { return strings.Map(digit.Fold, text) }
