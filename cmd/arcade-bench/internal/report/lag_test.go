package report

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/lag"
	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

func turns(exact, lost int, others ...int64) lag.Turns {
	return lag.Turns{Late: slices.Concat(make([]int64, exact), others), Lost: lost}
}

func written(l Lag) string {
	var out strings.Builder
	l.Overdue, l.LongestRun = new(stats.Histogram), time.Minute
	l.Write(&out)
	return out.String()
}

func TestLagAtItsBounds(t *testing.T) {
	wantLines(t, written(Lag{
		Rows: []LagRow{
			{0, turns(20, 0), turns(20, 0), []lag.Run{{Score: 60}, {Score: 40, Ending: lag.Crashed}}},
			{FarAway, turns(19, 0, -1), turns(18, 1, 2), []lag.Run{{Score: 45}, {Score: 45, Ending: lag.Paused}}},
		},
		Hands: lag.Wins{Near: 60, Far: 40}, Rounds: lag.Wins{Near: 2, Far: 1, Drawn: 1},
	}),
		"| 200 ms | starting | 0 | 95.0% | 20 | 1 | 0 | 0 |",
		"| 200 ms | top | 0 | 90.0% | 20 | 0 | 1 | 1 |",
		"| 0 ms | 50.0 | 60, 40 | 1 | 0 |",
		"| 200 ms | 45.0 | 45, 45 | 0 | 1 |",
		"| Rounds of Snake | 4 | 50.0% | 25.0% | 25.0% |",
		"| at least 95% | 95.0% at 200 ms | met |",
		"| at least 90% | 90.0% at 200 ms | met |",
		"| 0.90× to 1.10× | 0.90× | met |",
		"| 40% to 60% each | 60.0% and 40.0% | met |",
	)
}

func TestLagPastItsBounds(t *testing.T) {
	wantLines(t, written(Lag{
		Rows: []LagRow{
			{0, turns(18, 0, -1, -1), turns(20, 0), []lag.Run{{Score: 50}}},
			{FarAway, turns(1000, 0), turns(1, 0, 2, 2, 3), []lag.Run{{Score: 44}}},
		},
		Hands: lag.Wins{Near: 39, Far: 50, Drawn: 11},
	}),
		"| 200 ms | top | 2 | 25.0% | 4 | 0 | 3 | 0 |",
		"| at least 95% | 90.0% at 0 ms | missed |",
		"| at least 90% | 25.0% at 200 ms | missed |",
		"| 0.90× to 1.10× | 0.88× | missed |",
		"| 40% to 60% each | 39.0% and 50.0% | missed |",
	)
}

func TestNothingPlayedMeetsNoTarget(t *testing.T) {
	if got := written(Lag{Rows: []LagRow{{}, {RoundTrip: FarAway}}}); strings.Count(got, "| missed |") != 4 {
		t.Errorf("got:\n%s", got)
	}
}
