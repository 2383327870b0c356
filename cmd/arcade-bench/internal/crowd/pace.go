package crowd

import (
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

// pace holds the gaps between frames for each second of a crowd's life.
type pace struct {
	start   time.Time
	seconds []*stats.Histogram
}

// mostSeconds bounds the memory of a soak. It is more than any row's round.
const mostSeconds = 600

func (p *pace) add(at time.Time, gap time.Duration) {
	second := p.secondOf(at)
	if second < 0 || second >= mostSeconds {
		return
	}
	for len(p.seconds) <= second {
		p.seconds = append(p.seconds, new(stats.Histogram))
	}
	p.seconds[second].Add(gap)
}

func (p *pace) secondOf(at time.Time) int { return int(at.Sub(p.start) / time.Second) }

// worst is the highest p99 of any run of some seconds that starts at a time or later.
func (p *pace) worst(from time.Time, length int) (worst time.Duration) {
	seconds := p.seconds[min(p.secondOf(from.Add(time.Second-1)), len(p.seconds)):]
	for first := 0; first == 0 || first+length <= len(seconds); first++ {
		gaps := new(stats.Histogram)
		for _, second := range seconds[first:min(first+length, len(seconds))] {
			gaps.Merge(second)
		}
		worst = max(worst, gaps.Quantile(0.99))
	}
	return worst
}

// WorstGaps is the p99 gap between frames in the worst second since the first
// connection, and in the worst five seconds since the last client joined.
func (c *Crowd) WorstGaps() (fromStart, onceGathered time.Duration) {
	c.meter.mu.Lock()
	defer c.meter.mu.Unlock()
	return c.meter.pace.worst(c.meter.pace.start, 1), c.meter.pace.worst(c.gathered, 5)
}
