package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/cmd/arcade-bench/internal/report"
	"example.com/arcade/cmd/arcade-bench/internal/server"
	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

// measure takes one round of one row.
func (p Plan) measure(ctx context.Context, w Workload, round int) (figures report.Figures, err error) {
	var s *server.Server
	if w.NeedsArcade() {
		s, err = p.Launcher.StartArcade(ctx)
	} else {
		s, err = p.Launcher.StartBaseline(ctx, w.baseline)
	}
	if err != nil {
		return figures, err
	}
	defer s.Stop()
	defer func() { err = errors.Join(err, s.Died()) }()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	idle, err := s.Resident()
	if err != nil {
		return figures, err
	}
	if w.Name == report.Watchers {
		if w.script, err = stage(ctx, hostOf(s)); err != nil {
			return figures, err
		}
	}
	if w.openSSH {
		w.script.OpenSSH = p.OpenSSH
	}
	// The clients collect their garbage now, and not during the round.
	runtime.GC()
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	players, err := crowd.Gather(ctx, hostOf(s), w.script, w.Players, p.Ramp)
	if err != nil {
		return figures, err
	}
	defer players.Leave()
	if err := crowd.Sleep(ctx, p.Settle); err != nil {
		return figures, err
	}

	var profiling errgroup.Group
	profile := filepath.Join(p.Profiles, fmt.Sprintf("%s-%d", w.Name, round))
	profiled := p.Profiles != "" && w.NeedsArcade()
	if profiled {
		profiling.Go(func() error { return s.SaveCPUProfile(ctx, profile+".cpu.pprof", p.Window) })
	}
	before, err := collections(ctx, w, s)
	if err != nil {
		return figures, err
	}
	players.Begin()
	seen, err := observe(ctx, s, players, p.Window)
	worstSecond, worstFive := players.WorstGaps()
	after, uncounted := collections(ctx, w, s)
	if err = errors.Join(err, uncounted, profiling.Wait(), players.Intact()); err != nil {
		return figures, err
	}
	if profiled {
		if err := s.SaveHeapProfile(ctx, profile+".heap.pprof"); err != nil {
			return figures, err
		}
	}

	figures = seen.figures(w.Players, w.script.Tick, idle)
	figures.FirstFrame, figures.WorstSecond, figures.WorstFive = players.FirstFrame(), worstSecond, worstFive
	figures.Collections = after - before
	if w.Name == report.Idle {
		figures.KeyDelay, err = players.KeyDelay(ctx)
	} else {
		if w.openSSH {
			players.Leave() // They would starve the emulator.
		}
		figures.Alive, err = players.Witness(ctx)
	}
	return figures, err
}

// collections counts the arcade's garbage collections so far. A baseline does not say.
func collections(ctx context.Context, w Workload, s *server.Server) (int64, error) {
	if !w.NeedsArcade() {
		return 0, nil
	}
	vitals, err := s.Vitals(ctx)
	return vitals.Collections, err
}

// stage starts a game that lasts as long as the context, and returns the way to watch it.
func stage(ctx context.Context, host crowd.Host) (crowd.Script, error) {
	star, err := crowd.Gather(ctx, host, crowd.Solo(), 1, 0)
	if err != nil {
		return crowd.Script{}, err
	}
	// The snake waits for its first key, which the first watchers would count as a gap.
	if err := crowd.Sleep(ctx, crowd.TurnEvery); err != nil {
		return crowd.Script{}, err
	}
	answer, err := host.Ask(ctx, star.Key(), "me --json")
	if err != nil {
		return crowd.Script{}, err
	}
	var me struct{ Name string }
	err = json.Unmarshal(answer, &me)
	return crowd.Watch(me.Name), err
}

// observation is what happened in one window.
type observation struct {
	crowd.Tally
	usage
	// resident is a median, since memory swings with the garbage collector.
	resident int64
}

// observe measures a window. The crowd's count must have just been started.
func observe(ctx context.Context, s *server.Server, players *crowd.Crowd, window time.Duration) (observation, error) {
	const readings = 9
	before, err := usageOf(s)
	if err != nil {
		return observation{}, err
	}
	var residents []int64
	for start := time.Now(); len(residents) < readings; {
		due := start.Add(window * time.Duration(len(residents)+1) / readings)
		if err := crowd.Sleep(ctx, time.Until(due)); err != nil {
			return observation{}, err
		}
		resident, err := s.Resident()
		if err != nil {
			return observation{}, err
		}
		residents = append(residents, resident)
	}
	after, err := usageOf(s)
	return observation{Tally: players.Take(), resident: stats.Median(residents), usage: after.since(before)}, err
}

// usage is what has been spent. The clients' time leaves out OpenSSH's processes.
type usage struct {
	serverCPU, clientCPU time.Duration
	reads, writes        int64
}

func usageOf(s *server.Server) (u usage, err error) {
	var errs [3]error
	u.serverCPU, errs[0] = s.CPU()
	u.clientCPU, errs[1] = server.CPU(os.Getpid())
	u.reads, u.writes, errs[2] = s.Calls()
	return u, errors.Join(errs[:]...)
}

func (u usage) since(before usage) usage {
	return usage{u.serverCPU - before.serverCPU, u.clientCPU - before.clientCPU, u.reads - before.reads, u.writes - before.writes}
}

func (o observation) figures(players int, tick time.Duration, idleResident int64) report.Figures {
	each, seconds := float64(players), o.Span.Seconds()
	f := report.Figures{
		Millicores:     1000 * o.serverCPU.Seconds() / seconds / each,
		KiB:            float64(o.resident-idleResident) / 1024 / each,
		BytesPerSecond: float64(o.Bytes) / seconds / each,
		Reads:          float64(o.reads) / seconds / each,
		Writes:         float64(o.writes) / seconds / each,
		ServerLoad:     o.serverCPU.Seconds() / seconds,
		ClientLoad:     o.clientCPU.Seconds() / seconds,
	}
	if tick > 0 && o.Frames > 0 {
		due := o.Due(players, tick)
		f.Arrived = float64(o.Frames) / due
		// Output between ticks is extra packets, not extra frames.
		f.PacketsPerFrame = float64(o.Packets-o.Keepalives) / min(float64(o.Frames), due)
		f.GapMedian, f.GapP99 = o.Gaps.Quantile(0.5), o.Gaps.Quantile(0.99)
	}
	return f
}
