package report

import (
	"fmt"
	"io"
	"math"

	"example.com/arcade/cmd/arcade-bench/internal/lag"
)

func (l Lag) targets(w io.Writer) {
	header(w, "Target", "Bound", "Measured", "Verdict")
	add := func(title, bound string, judge func() (measured string, met bool)) {
		measured, met := judge()
		verdict := "missed"
		if met {
			verdict = "met"
		}
		line(w, title, bound, measured, verdict)
	}
	add("Turns on the cell meant at the starting speed, in the worst row", "at least 95%",
		func() (string, bool) { return l.judgeTurns(95, func(row LagRow) lag.Turns { return row.Starting }) })
	add("Turns on the cell meant at top speed, in the worst row", "at least 90%",
		func() (string, bool) { return l.judgeTurns(90, func(row LagRow) lag.Turns { return row.Top }) })
	add(fmt.Sprintf("Mean classic score at %s against 0 ms", wholeMillis(FarAway)), "0.90× to 1.10×", l.judgeScores)
	add(fmt.Sprintf("Hands of 24 won from 0 ms, and from %s", wholeMillis(FarAway)), "40% to 60% each", l.judgeHands)
}

// judgeTurns goes by the worst row, since near rows would hide a far one in a total.
func (l Lag) judgeTurns(leastPercent int, at func(LagRow) lag.Turns) (measured string, met bool) {
	worst := math.Inf(1)
	for _, row := range l.Rows {
		exact, all := onTheCell(at(row))
		if all == 0 {
			return "no turns at " + wholeMillis(row.RoundTrip), false
		}
		if share := float64(exact) / float64(all); share < worst {
			worst, met = share, 100*exact >= leastPercent*all
			measured = percent(share) + " at " + wholeMillis(row.RoundTrip)
		}
	}
	return measured, met
}

func (l Lag) judgeScores() (measured string, met bool) {
	near, far := l.meanScore(0), l.meanScore(FarAway)
	if near == 0 {
		return "no score at 0 ms", false
	}
	return fmt.Sprintf("%.2f×", far/near), 10*math.Abs(far-near) <= near
}

func (l Lag) judgeHands() (measured string, met bool) {
	all := l.Hands.Total()
	// With 40% for each, neither can have more than 60%.
	met = all > 0 && 100*min(l.Hands.Near, l.Hands.Far) >= 40*all
	return shareOf(l.Hands.Near, all) + " and " + shareOf(l.Hands.Far, all), met
}
