// Package phrase writes counts, times and messages the same way on every front.
// It knows no game and no screen.
package phrase

import (
	"fmt"
	"strconv"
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
