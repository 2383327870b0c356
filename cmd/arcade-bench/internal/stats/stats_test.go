package stats

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestMedian(t *testing.T) {
	for _, c := range []struct {
		values []float64
		want   float64
	}{{nil, 0}, {[]float64{7}, 7}, {[]float64{900, 1, 2}, 2}, {[]float64{4, 1, 900, 2}, 3}, {[]float64{-3, -1}, -2}} {
		given := slices.Clone(c.values)
		if got := Median(given); got != c.want || !slices.Equal(given, c.values) {
			t.Errorf("Median(%v) = %v and left %v; want %v and no change", c.values, got, given, c.want)
		}
	}
}

func TestQuantilesAgreeWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var even, odd Histogram
	var all []time.Duration
	for i := range 1000 {
		d := time.Duration(random.Int64N(int64(2 * time.Second)))
		all = append(all, d)
		[]*Histogram{&even, &odd}[i%2].Add(d)
	}
	even.Merge(&odd)
	slices.Sort(all)
	for q, rank := range map[float64]int{0: 1, 0.5: 500, 0.99: 990, 1: 1000} {
		if got, exact := even.Quantile(q), all[rank-1]; got < exact || got >= exact+resolution {
			t.Errorf("quantile %v = %v, want %v or just above", q, got, exact)
		}
	}
	if even.Longest() != all[999] {
		t.Errorf("longest = %v, want %v", even.Longest(), all[999])
	}
}

func TestHistogramEdges(t *testing.T) {
	var h Histogram
	if got := h.Quantile(0.99); got != 0 {
		t.Errorf("p99 of nothing = %v", got)
	}
	h.Add(-time.Second)
	for range 98 {
		h.Add(100 * time.Millisecond)
	}
	h.Add(time.Hour)
	for q, want := range map[float64]time.Duration{0.01: 0, 0.99: 100 * time.Millisecond, 0.991: time.Hour} {
		if got := h.Quantile(q); got != want {
			t.Errorf("quantile %v = %v, want %v", q, got, want)
		}
	}
}
