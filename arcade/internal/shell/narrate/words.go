package narrate

import (
	"errors"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/arcade/engine"
)

// Sentence gives a message a capital and a full stop.
func Sentence(message string) string {
	if message == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(message)
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(message[size:], ".") + "."
}

// Count puts a number before the right form of its noun.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

func seconds(d time.Duration) int { return max(0, int(d.Round(time.Second).Seconds())) }

// mutes reports whether a refused move deserves no word: the end of the game speaks for itself.
func (n Narrator) mutes(why error) bool {
	return errors.Is(why, engine.ErrOver) || n.mute != nil && errors.Is(why, n.mute)
}
