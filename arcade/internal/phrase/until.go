package phrase

import (
	"strings"
	"time"
)

// MinutesLeft rounds a wait up to whole minutes, so that 0 means that it is over.
func MinutesLeft(left time.Duration) int { return int((max(left, 0) + time.Minute - 1) / time.Minute) }

// Until writes a wait as "5 hours 12 minutes".
func Until(left time.Duration) string {
	var parts []string
	hours, minutes := MinutesLeft(left)/60, MinutesLeft(left)%60
	if hours > 0 {
		parts = append(parts, Count(hours, "hour", "hours"))
	}
	if minutes > 0 || hours == 0 {
		parts = append(parts, Count(minutes, "minute", "minutes"))
	}
	return strings.Join(parts, " ")
}
