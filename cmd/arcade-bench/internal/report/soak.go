package report

import (
	"fmt"
	"io"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/pest"
	"example.com/arcade/cmd/arcade-bench/internal/server"
)

// Interval is a stretch of a soak: how the good players fared, and the server at its end.
type Interval struct {
	Elapsed time.Duration
	Figures
	LongestGap time.Duration
	server.Vitals
}

// SoakHeader opens the table of intervals.
func SoakHeader(w io.Writer) {
	header(w, "Time", "Frames arrived", "Gap median, ms", "Gap p99, ms", "Longest gap, ms", "Server load", "Client load",
		"Resident, MiB", "Heap, MiB", "Goroutines", "Descriptors", "Sessions")
}

// SoakLine adds an interval to the table.
func SoakLine(w io.Writer, i Interval) {
	line(w, append([]string{
		i.Elapsed.Round(time.Second).String(), percent(i.Arrived), millis(i.GapMedian), millis(i.GapP99), millis(i.LongestGap),
		percent(i.ServerLoad), percent(i.ClientLoad),
	}, vitals(i.Vitals)...)...)
}

func vitals(v server.Vitals) []string {
	return []string{
		mebibytes(v.Resident), mebibytes(v.Heap),
		whole(float64(v.Goroutines)), whole(float64(v.Descriptors)), whole(float64(v.Sessions)),
	}
}

// Soak is a whole soak.
type Soak struct {
	Intervals []Interval
	// Whole covers all the intervals; it has no vitals.
	Whole Interval
	// Before is the server before anyone came, and After once all had left.
	Before, After server.Vitals
	Pests         []pest.Record
}

// Summary writes what follows the table of intervals.
func (s Soak) Summary(w io.Writer) {
	var worst time.Duration
	for _, i := range s.Intervals {
		worst = max(worst, i.GapP99)
	}
	fmt.Fprintf(w, "\nIn %v the good players got %s of their frames. Gaps: median %s ms, p99 %s ms (%s ms in the worst interval), longest %s ms.\n\n",
		s.Whole.Elapsed.Round(time.Second), percent(s.Whole.Arrived),
		millis(s.Whole.GapMedian), millis(s.Whole.GapP99), millis(worst), millis(s.Whole.LongestGap))

	header(w, "Server", "Resident, MiB", "Heap, MiB", "Goroutines", "Descriptors", "Sessions")
	state := func(title string, v server.Vitals) { line(w, append([]string{title}, vitals(v)...)...) }
	half := (len(s.Intervals) + 1) / 2
	state("before anyone came", s.Before)
	state("most in the first half", peak(s.Intervals[:half]))
	if half < len(s.Intervals) {
		state("most in the second half", peak(s.Intervals[half:]))
	}
	state("after all had left", s.After)
	fmt.Fprintln(w, "\nClients leave by dropping the line, so the last row includes the solo runs that the arcade still holds for them.")

	fmt.Fprintln(w)
	header(w, "Bad client", "Visits", "Ended by the server", "Longest of those", "Shut out")
	for _, r := range s.Pests {
		longest := "–"
		if r.Dropped > 0 {
			longest = r.LongestToDrop.Round(100 * time.Millisecond).String()
		}
		line(w, r.Kind, whole(float64(r.Visits)), whole(float64(r.Dropped)), longest, whole(float64(r.ShutOut)))
	}
}

func peak(intervals []Interval) (most server.Vitals) {
	for _, i := range intervals {
		most = server.Vitals{
			Resident: max(most.Resident, i.Resident), Heap: max(most.Heap, i.Heap),
			Goroutines: max(most.Goroutines, i.Goroutines), Descriptors: max(most.Descriptors, i.Descriptors),
			Sessions: max(most.Sessions, i.Sessions),
		}
	}
	return most
}
