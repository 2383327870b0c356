package service

import (
	"maps"
	"slices"
	"sync"
	"time"

	"charm.land/log/v2"
)

const summariseEvery = 10 * time.Minute

// tally sums up in one log line what scanners would fill the log with.
type tally struct {
	log *log.Logger

	mu     sync.Mutex
	counts map[string]int
	timer  *time.Timer
}

// Refused counts something that was turned away or dropped, under one of the arcade's own words.
func (s *Service) Refused(reason string) {
	s.metrics.Refused(reason)
	s.Count(reason)
}

// Count notes something for the log's next summary.
func (s *Service) Count(what string) {
	t := &s.tally
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.counts == nil {
		t.counts = map[string]int{}
		t.timer = time.AfterFunc(summariseEvery, t.flush)
	}
	t.counts[what]++
}

func (t *tally) flush() {
	t.mu.Lock()
	counts := t.counts
	t.counts = nil
	if counts != nil {
		t.timer.Stop()
	}
	t.mu.Unlock()

	var fields []any
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		fields = append(fields, what, counts[what])
	}
	if fields != nil {
		t.log.Info("passers-by and refusals", fields...)
	}
}
