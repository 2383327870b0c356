// Package stats owns the benchmark's arithmetic: medians and quantiles. It
// does not know what was measured.
package stats

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Median is the middle value, or the mean of the two in the middle. It is 0
// for no values.
func Median[T ~int64 | ~float64](values []T) T {
	if len(values) == 0 {
		return 0
	}
	sorted := slices.SortedFunc(slices.Values(values), cmp.Compare)
	low, high := sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
	return low + (high-low)/2
}

const (
	resolution = 100 * time.Microsecond
	reach      = 5 * time.Second
)

// Histogram counts durations in a fixed space, to a tenth of a millisecond. Its
// zero value is empty.
type Histogram struct {
	// Bucket i holds what rounds up to i × resolution; the last, all beyond reach.
	buckets [reach/resolution + 2]int64
	count   int64
	longest time.Duration
}

// Add counts one duration.
func (h *Histogram) Add(d time.Duration) {
	bucket := (min(max(d, 0), reach+resolution) + resolution - 1) / resolution
	h.buckets[bucket]++
	h.count++
	h.longest = max(h.longest, d)
}

// Merge counts everything that other holds.
func (h *Histogram) Merge(other *Histogram) {
	for i, n := range &other.buckets {
		h.buckets[i] += n
	}
	h.count += other.count
	h.longest = max(h.longest, other.longest)
}

// Longest is the longest duration counted, exactly.
func (h *Histogram) Longest() time.Duration { return h.longest }

// Quantile is the least duration that a share q of those counted do not
// exceed. It errs upward, and is 0 when nothing was counted.
func (h *Histogram) Quantile(q float64) time.Duration {
	left := max(1, int64(math.Ceil(q*float64(h.count))))
	for i, n := range h.buckets[:len(h.buckets)-1] {
		if left -= n; left <= 0 {
			return min(time.Duration(i)*resolution, h.longest)
		}
	}
	return h.longest
}
