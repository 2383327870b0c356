package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/cmd/arcade-bench/internal/delay"
	"example.com/arcade/cmd/arcade-bench/internal/lag"
	"example.com/arcade/cmd/arcade-bench/internal/report"
	"example.com/arcade/cmd/arcade-bench/internal/server"
	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

const jitter = 10 * time.Millisecond

var roundTrips = []time.Duration{0, 80 * time.Millisecond, 160 * time.Millisecond, report.FarAway, 300 * time.Millisecond}

// LagSize is how much is played at each distance.
type LagSize struct {
	// Turners is the players in a row at each speed, and Turns what each of them makes.
	Turners, Turns int
	// Seeds is the classic runs in a row, and LongestRun the cap on each.
	Seeds      int
	LongestRun time.Duration
	// Each of HandPairs plays Hands of 24.
	HandPairs, Hands int
	// Each of SnakePairs duels for SnakeTime.
	SnakePairs int
	SnakeTime  time.Duration
	// Ramp is the time over which all of them connect.
	Ramp time.Duration
}

// FullLag takes a little over three minutes.
func FullLag() LagSize {
	return LagSize{
		Turners: 4, Turns: 150, Seeds: 10, LongestRun: 2 * time.Minute,
		HandPairs: 12, Hands: 40, SnakePairs: 12, SnakeTime: 3 * time.Minute, Ramp: 5 * time.Second,
	}
}

// TinyLag only shows that everything works.
func TinyLag() LagSize {
	return LagSize{
		Turners: 1, Turns: 2, Seeds: 1, LongestRun: 2 * time.Second,
		HandPairs: 2, Hands: 1, SnakePairs: 2, SnakeTime: 5 * time.Second,
	}
}

// Lag is scripted players at several distances from one arcade.
type Lag struct {
	Launcher server.Launcher
	LagSize
}

// Run plays every row at the same time, so that a noisy minute falls on all alike.
func (l Lag) Run(ctx context.Context, out io.Writer) (err error) {
	s, err := l.Launcher.StartArcade(ctx)
	if err != nil {
		return err
	}
	defer s.Stop()
	defer func() { err = errors.Join(err, s.Died()) }()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var proxies []*delay.Proxy
	hosts := map[time.Duration]crowd.Host{}
	for _, roundTrip := range roundTrips {
		proxy, err := delay.Start(ctx, s.Address, delay.Line{RoundTrip: roundTrip, Jitter: jitter})
		if err != nil {
			return err
		}
		proxies = append(proxies, proxy)
		hosts[roundTrip] = crowd.Host{Address: proxy.Address, Fingerprint: s.Fingerprint}
	}

	start := time.Now()
	before, err := usageOf(s)
	if err != nil {
		return err
	}
	result, err := l.play(ctx, hosts)
	if err != nil {
		return err
	}
	after, err := usageOf(s)
	if err != nil {
		return err
	}
	result.Took = time.Since(start)
	result.ServerLoad = after.since(before).serverCPU.Seconds() / result.Took.Seconds()
	result.ClientLoad = after.since(before).clientCPU.Seconds() / result.Took.Seconds()
	for _, proxy := range proxies {
		proxy.Overdue(result.Overdue)
	}
	fmt.Fprintf(out, "%s; %v.\n", server.Machine(), l.Launcher.Cores)
	result.Write(out)
	return nil
}

func (l Lag) play(ctx context.Context, hosts map[time.Duration]crowd.Host) (report.Lag, error) {
	result := report.Lag{
		Jitter: jitter, LongestRun: l.LongestRun, Overdue: new(stats.Histogram),
		Rows: make([]report.LagRow, len(roundTrips)),
	}
	var all scripts
	for i, roundTrip := range roundTrips {
		row, host := &result.Rows[i], hosts[roundTrip]
		row.RoundTrip, row.Runs = roundTrip, make([]lag.Run, l.Seeds)
		for speed, turns := range map[int]*lag.Turns{report.StartingSpeed: &row.Starting, report.TopSpeed: &row.Top} {
			for range l.Turners {
				addScript(&all, fmt.Sprintf("turns at %v", roundTrip), turns.Add,
					func(ctx context.Context) (lag.Turns, error) { return lag.PlayTurns(ctx, host, speed, l.Turns) })
			}
		}
		for n := range l.Seeds {
			addScript(&all, fmt.Sprintf("seed %d at %v", n+1, roundTrip), func(run lag.Run) { row.Runs[n] = run },
				func(ctx context.Context) (lag.Run, error) { return lag.PlayClassic(ctx, host, n+1, l.LongestRun) })
		}
	}
	pair := func(n int) lag.Pair { return lag.Pair{Near: hosts[0], Far: hosts[report.FarAway], FarFirst: n%2 == 1} }
	for n := range l.HandPairs {
		addScript(&all, "duels of 24", result.Hands.Add,
			func(ctx context.Context) (lag.Wins, error) { return pair(n).PlayHands(ctx, l.Hands) })
	}
	for n := range l.SnakePairs {
		addScript(&all, "duels of Snake", result.Rounds.Add,
			func(ctx context.Context) (lag.Wins, error) { return pair(n).PlayRounds(ctx, l.SnakeTime) })
	}
	err := all.run(ctx, l.Ramp)
	return result, err
}
