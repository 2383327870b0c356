package narrate

import (
	"errors"
	"strings"
	"time"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/engine"
)

// Sentence gives a message a capital and a full stop.
func Sentence(message string) string {
	if message == "" {
		return ""
	}
	return phrase.Capital(strings.TrimSuffix(message, ".")) + "."
}

func seconds(d time.Duration) int { return max(0, int(d.Round(time.Second).Seconds())) }

// mutes reports whether a refused move deserves no word: the end of the game speaks for itself.
func (n Narrator) mutes(why error) bool {
	return errors.Is(why, engine.ErrOver) || n.mute != nil && errors.Is(why, n.mute)
}
