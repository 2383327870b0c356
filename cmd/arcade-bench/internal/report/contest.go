package report

import (
	"fmt"
	"io"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

// Contest is how one contest went.
type Contest struct {
	Name    string
	Players int
	// Scores counts those that were timed, and Behind is how long each took to reach the standings.
	Scores     int
	Behind     *stats.Histogram
	ServerLoad float64
}

// Contests writes their table.
func Contests(w io.Writer, rows []Contest) {
	header(w, "Contest", "Players", "Scores timed", "Behind, median, ms", "p99, ms", "Longest, ms", "Server load", "At most a second behind")
	for _, row := range rows {
		verdict := "met"
		if row.Behind.Longest() > time.Second {
			verdict = "missed"
		}
		line(w, row.Name, whole(float64(row.Players)), whole(float64(row.Scores)),
			millis(row.Behind.Quantile(0.5)), millis(row.Behind.Quantile(0.99)), millis(row.Behind.Longest()), percent(row.ServerLoad), verdict)
	}
	fmt.Fprintln(w, "\nA score is timed from the sending of its move until contest show has it.")
}
