package service

import (
	"context"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/domain"
)

// Counting reads every run's row, so scrapes share a count for statsLife.
const statsLife, statsTimeout = time.Minute, 5 * time.Second

type statsCache struct{ latest atomic.Pointer[datedStats] }

type datedStats struct {
	domain.Stats
	err error
	at  time.Time
}

// Stats are at most a minute old. So is a failure, which spares most scrapes a wait
// for a database that is away. It may wait.
func (s *Service) Stats() (domain.Stats, error) {
	if latest := s.stats.latest.Load(); latest != nil && time.Since(latest.at) < statsLife {
		return latest.Stats, latest.err
	}
	ctx, cancel := context.WithTimeout(s.closing, statsTimeout)
	defer cancel()
	stats, err := s.countStats(ctx)
	if err != nil {
		s.stats.latest.Store(&datedStats{err: err, at: time.Now()})
	}
	return stats, err
}

// FreshStats counts them now.
func (a Admin) FreshStats() (domain.Stats, error) { return a.countStats(a.visit.ctx) }

func (s *Service) countStats(ctx context.Context) (domain.Stats, error) {
	stats, err := s.players.Stats(ctx)
	if err != nil {
		return stats, err
	}
	for _, def := range s.Games {
		stats.Games[def.Name] += 0
	}
	s.stats.latest.Store(&datedStats{Stats: stats, at: time.Now()})
	return stats, nil
}
