package phrase

import (
	"strings"
	"time"
)

// MinutesLeft rounds a wait up to whole minutes, so that 0 means that it is over.
func MinutesLeft(left time.Duration) int { return int((max(left, 0) + time.Minute - 1) / time.Minute) }

// Until writes a wait as "5 hours 12 minutes", or from two days up as "6 days 23 hours".
func Until(left time.Duration) string {
	var parts []string
	hours, minutes := MinutesLeft(left)/60, MinutesLeft(left)%60
	if hours >= 48 {
		return strings.TrimSuffix(Count(hours/24, "day", "days")+" "+Count(hours%24, "hour", "hours"), " 0 hours")
	}
	if hours > 0 {
		parts = append(parts, Count(hours, "hour", "hours"))
	}
	if minutes > 0 || hours == 0 {
		parts = append(parts, Count(minutes, "minute", "minutes"))
	}
	return strings.Join(parts, " ")
}

// Length writes a time that somebody has chosen, as "1 minute 30 seconds".
func Length(length time.Duration) string {
	var parts []string
	if minutes := length.Truncate(time.Minute); minutes > 0 {
		parts = append(parts, Until(minutes))
	}
	if seconds := Seconds(length % time.Minute); seconds > 0 {
		parts = append(parts, Count(seconds, "second", "seconds"))
	}
	return strings.Join(parts, " ")
}
