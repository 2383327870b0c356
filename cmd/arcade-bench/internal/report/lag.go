package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/lag"
	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

const (
	// StartingSpeed is the number of moves a second that is nearest to classic's first tick of 170 ms.
	StartingSpeed = 6
	// TopSpeed is the nearest to its fastest, of 70 ms.
	TopSpeed = 14
	// FarAway is the round trip that is compared with none, in scores and in duels.
	FarAway = 200 * time.Millisecond
)

// LagRow is solo Snake at one distance.
type LagRow struct {
	RoundTrip     time.Duration
	Starting, Top lag.Turns
	// Runs are in the order of their seeds, from 1.
	Runs []lag.Run
}

// Lag is what distance cost the scripted players.
type Lag struct {
	Rows []LagRow
	// Hands are those of 24, and Rounds those of Snake.
	Hands, Rounds lag.Wins

	Jitter, LongestRun, Took time.Duration
	// ServerLoad and ClientLoad are shares of one core.
	ServerLoad, ClientLoad float64
	// Overdue is how much later than drawn the proxies passed each chunk on.
	Overdue *stats.Histogram
}

// Write writes every table.
func (l Lag) Write(w io.Writer) {
	fmt.Fprintf(w, "Every round trip has ±%s of jitter. All rows were played at once, in %v. Server load %s, client load %s.\n",
		wholeMillis(l.Jitter), l.Took.Round(time.Second), percent(l.ServerLoad), percent(l.ClientLoad))
	fmt.Fprintf(w, "The proxy itself was late by a median of %s ms each way, a p99 of %s ms and at most %s ms.\n",
		millis(l.Overdue.Quantile(0.5)), millis(l.Overdue.Quantile(0.99)), millis(l.Overdue.Longest()))
	for _, table := range []func(io.Writer){l.turns, l.scores, l.duels, l.targets} {
		fmt.Fprintln(w)
		table(w)
	}
}

func (l Lag) turns(w io.Writer) {
	header(w, "Round trip", "Speed", "Cells late, median", "On the cell meant", "Turns", "Early", "Late", "Lost")
	cut := 0
	add := func(row LagRow, speed string, turns lag.Turns) {
		var early, late float64
		var cells []float64
		for _, n := range turns.Late {
			if cells = append(cells, float64(n)); n < 0 {
				early++
			} else if n > 0 {
				late++
			}
		}
		median := "–"
		if len(cells) > 0 {
			median = fmt.Sprint(stats.Median(cells))
		}
		exact, all := onTheCell(turns)
		line(w, wholeMillis(row.RoundTrip), speed, median, shareOf(exact, all),
			whole(float64(all)), whole(early), whole(late), whole(float64(turns.Lost)))
		cut += turns.Cut
	}
	for _, row := range l.Rows {
		add(row, "starting", row.Starting)
	}
	for _, row := range l.Rows {
		add(row, "top", row.Top)
	}
	fmt.Fprintf(w, "\nThe script presses as soon as it sees the head on the turning cell, in `wrap` at %d and %d moves a second. "+
		"A lost turn never showed, and is a miss.\n", StartingSpeed, TopSpeed)
	if cut > 0 {
		fmt.Fprintf(w, "A crash or a pause cut %d of its runs short.\n", cut)
	}
}

func onTheCell(turns lag.Turns) (exact, all int) {
	for _, late := range turns.Late {
		if late == 0 {
			exact++
		}
	}
	return exact, len(turns.Late) + turns.Lost
}

func (l Lag) scores(w io.Writer) {
	header(w, "Round trip", "Mean classic score", "Scores, from seed 1", "Crashed", "Paused by a stall")
	for _, row := range l.Rows {
		var scores []string
		endings := map[lag.Ending]int{}
		for _, run := range row.Runs {
			scores = append(scores, strconv.Itoa(run.Score))
			endings[run.Ending]++
		}
		line(w, wholeMillis(row.RoundTrip), fmt.Sprintf("%.1f", l.meanScore(row.RoundTrip)), strings.Join(scores, ", "),
			strconv.Itoa(endings[lag.Crashed]), strconv.Itoa(endings[lag.Paused]))
	}
	fmt.Fprintf(w, "\nThe player plans its route. It quits with the score that it has after %v, or at a pause.\n", l.LongestRun)
}

// meanScore is 0 for a round trip without runs.
func (l Lag) meanScore(roundTrip time.Duration) (mean float64) {
	if i := slices.IndexFunc(l.Rows, func(row LagRow) bool { return row.RoundTrip == roundTrip }); i >= 0 {
		for _, run := range l.Rows[i].Runs {
			mean += float64(run.Score)
		}
		mean /= float64(max(1, len(l.Rows[i].Runs)))
	}
	return mean
}

func (l Lag) duels(w io.Writer) {
	header(w, "Duel", "Played", "Won from 0 ms", "Won from "+wholeMillis(FarAway), "Drawn")
	add := func(title string, wins lag.Wins) {
		all := wins.Total()
		line(w, title, whole(float64(all)), shareOf(wins.Near, all), shareOf(wins.Far, all), shareOf(wins.Drawn, all))
	}
	add("Hands of 24", l.Hands)
	add("Rounds of Snake", l.Rounds)
	fmt.Fprintf(w, "\nThe players change seats after each match. In 24 each thinks for %v ± %s. "+
		"In Snake each steers by the board that it sees, and never presses ahead of time.\n", lag.Thinking, wholeMillis(lag.ThinkingSpread))
}

func shareOf(part, all int) string {
	if all == 0 {
		return "–"
	}
	return percent(float64(part) / float64(all))
}

func wholeMillis(d time.Duration) string { return fmt.Sprintf("%d ms", d.Milliseconds()) }
