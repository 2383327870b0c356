// Package phrase writes counts, times and messages the same way on every front.
// It knows no game and no screen.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Count puts a number before the right form of its noun.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// Minutes writes a time as 1:07.
func Minutes(elapsed time.Duration) string {
	seconds := int(elapsed / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Capital gives a message a capital letter.
func Capital(message string) string {
	first, size := utf8.DecodeRuneInString(message)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + message[size:]
}

// Sentence gives a message a capital and a full stop.
func Sentence(message string) string {
	if message == "" {
		return ""
	}
	return Capital(strings.TrimSuffix(message, ".")) + "."
}

// Seconds rounds a time to whole seconds, and never below none.
func Seconds(d time.Duration) int { return max(0, int(d.Round(time.Second).Seconds())) }
