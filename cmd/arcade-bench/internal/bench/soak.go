package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/cmd/arcade-bench/internal/pest"
	"example.com/arcade/cmd/arcade-bench/internal/report"
	"example.com/arcade/cmd/arcade-bench/internal/server"
	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

// Soak is a long run of good players beside bad clients, on one arcade.
type Soak struct {
	Launcher server.Launcher
	// Players counts the good ones, and Pests the bad ones of each kind.
	Players, Pests   int
	Ramp, Settle     time.Duration
	Length, Interval time.Duration
	// Profiles is a directory for the arcade's profiles, or empty for none.
	Profiles string
}

// Run prints each interval as it ends, and then a summary. It fails if the
// server dies, or a good player is disconnected or sees no moving snake.
func (k Soak) Run(ctx context.Context, out io.Writer) (err error) {
	s, err := k.Launcher.StartArcade(ctx)
	if err != nil {
		return err
	}
	defer s.Stop()
	defer func() { err = errors.Join(err, s.Died()) }()

	var result report.Soak
	if result.Before, err = atRest(ctx, s); err != nil {
		return err
	}
	players, err := crowd.Gather(ctx, hostOf(s), crowd.Solo(), k.Players, k.Ramp)
	if err != nil {
		return err
	}
	defer players.Leave()
	if err := crowd.Sleep(ctx, k.Settle); err != nil {
		return err
	}
	describe(out, k.Launcher)
	fmt.Fprintf(out, "%d good players, and %d of each kind of bad client at a time.\n\n", k.Players, k.Pests)

	swarming, disperse := context.WithCancel(ctx)
	records := make(chan []pest.Record)
	go func() { records <- pest.Swarm(swarming, hostOf(s), k.Pests) }()
	result.Intervals, result.Whole, err = k.follow(ctx, s, players, out)
	disperse()
	result.Pests = <-records
	if err != nil {
		return err
	}

	_, harm := players.Witness(ctx)
	harm = errors.Join(players.Intact(), harm)
	players.Leave()
	if result.After, err = recovered(ctx, s, result.Before); err != nil {
		return errors.Join(harm, err)
	}
	result.Summary(out)
	if k.Profiles != "" {
		err = s.SaveHeapProfile(ctx, filepath.Join(k.Profiles, "soak-after.heap.pprof"))
	}
	return errors.Join(harm, err)
}

// follow measures one interval after another. The last is the one that is profiled.
func (k Soak) follow(ctx context.Context, s *server.Server, players *crowd.Crowd, out io.Writer) (intervals []report.Interval, whole report.Interval, err error) {
	report.SoakHeader(out)
	total := observation{Tally: crowd.Tally{Gaps: new(stats.Histogram)}}
	players.Begin()
	start := time.Now()
	for end := time.Duration(0); end < k.Length; {
		end = min(end+k.Interval, k.Length)
		window := time.Until(start.Add(end))
		var profiling errgroup.Group
		if k.Profiles != "" && end == k.Length {
			profiling.Go(func() error {
				return errors.Join(
					s.SaveCPUProfile(ctx, filepath.Join(k.Profiles, "soak.cpu.pprof"), window),
					s.SaveHeapProfile(ctx, filepath.Join(k.Profiles, "soak.heap.pprof")),
				)
			})
		}
		seen, err := observe(ctx, s, players, window)
		if err = errors.Join(err, profiling.Wait()); err != nil {
			return nil, whole, err
		}
		total.Add(seen.Tally)
		interval := k.interval(seen, end)
		if interval.Vitals, err = s.Vitals(ctx); err != nil {
			return nil, whole, err
		}
		report.SoakLine(out, interval)
		intervals = append(intervals, interval)
	}
	return intervals, k.interval(total, k.Length), nil
}

func (k Soak) interval(seen observation, end time.Duration) report.Interval {
	return report.Interval{Elapsed: end, Figures: seen.figures(k.Players, crowd.Solo().Tick, 0), LongestGap: seen.Gaps.Longest()}
}

func atRest(ctx context.Context, s *server.Server) (server.Vitals, error) {
	// Pooled objects outlive one collection.
	if err := errors.Join(s.CollectGarbage(ctx), s.CollectGarbage(ctx)); err != nil {
		return server.Vitals{}, err
	}
	return s.Vitals(ctx)
}

// recovered gives the server some seconds to get back to where it began.
func recovered(ctx context.Context, s *server.Server, before server.Vitals) (server.Vitals, error) {
	for range 40 {
		now, err := s.Vitals(ctx)
		if err != nil {
			return now, err
		}
		if now.Sessions == 0 && now.Goroutines <= before.Goroutines {
			break
		}
		if err := crowd.Sleep(ctx, 250*time.Millisecond); err != nil {
			return now, err
		}
	}
	return atRest(ctx, s)
}
