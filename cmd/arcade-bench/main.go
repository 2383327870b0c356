// Command arcade-bench measures what a player costs the arcade, beside the same
// game on stock Wish and beside bare SSH, and what distance costs a player. It
// drives only servers that it starts itself, on loopback, and measures only on Linux.
package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"syscall"

	"example.com/arcade/cmd/arcade-bench/internal/baseline"
	"example.com/arcade/cmd/arcade-bench/internal/bench"
	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/cmd/arcade-bench/internal/server"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	f, err := parseFlags(args)
	if err != nil {
		fmt.Fprintln(stderr, "arcade-bench:", err)
		return 2
	}
	if f.Baseline != "" {
		err = serveBaseline(f, stdout)
	} else {
		err = measure(f, stdout, stderr)
	}
	if err != nil {
		fmt.Fprintln(stderr, "arcade-bench:", err)
		return 1
	}
	return 0
}

func serveBaseline(f flags, stdout io.Writer) error {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", f.Port))
	if err != nil {
		return err
	}
	return baseline.Serve(f.Baseline, listener, stdout)
}

func measure(f flags, stdout, stderr io.Writer) error {
	if err := server.Supported(); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "arcade-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // At worst a temporary directory stays behind.

	launcher, err := prepare(ctx, f, scratch)
	if err != nil {
		return err
	}
	// A collection in the clients would show as a gap between the server's frames.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(2 << 30)
	if f.Lag {
		return bench.Lag{Launcher: launcher, LagSize: f.lagSize()}.Run(ctx, stdout)
	}
	if f.Contest {
		return bench.Contest{Launcher: launcher, Players: f.entrants(), Ramp: f.Ramp, Window: f.Window}.Run(ctx, stdout)
	}
	if f.Soak > 0 {
		return bench.Soak{
			Launcher: launcher, Players: f.SoakPlayers, Pests: f.SoakPests,
			Ramp: f.Ramp, Settle: f.Settle, Length: f.Soak, Interval: f.SoakInterval, Profiles: f.Profiles,
		}.Run(ctx, stdout)
	}
	workloads := f.workloads()
	if slices.ContainsFunc(workloads, bench.Workload.NeedsOpenSSH) {
		if err := crowd.CheckOpenSSH(ctx, f.SSH); err != nil {
			if len(f.Rows) > 0 {
				return err
			}
			fmt.Fprintf(stderr, "The rows with real clients are left out: %v. Name another with --ssh.\n", err)
			workloads = slices.DeleteFunc(workloads, bench.Workload.NeedsOpenSSH)
		}
	}
	return bench.Plan{
		Launcher: launcher, Workloads: workloads, OpenSSH: f.SSH, Rounds: f.Rounds,
		Ramp: f.Ramp, Settle: f.Settle, Window: f.Window, Profiles: f.Profiles, Tiny: f.Tiny,
	}.Run(ctx, stdout, stderr)
}

// prepare builds the arcade while every core is still free, then sets one aside.
func prepare(ctx context.Context, f flags, scratch string) (launcher server.Launcher, err error) {
	if f.Profiles != "" {
		if err := os.MkdirAll(f.Profiles, 0o755); err != nil {
			return launcher, err
		}
	}
	if launcher.Self, err = os.Executable(); err != nil {
		return launcher, err
	}
	switch {
	case f.Arcade != "":
		launcher.Arcade, err = filepath.Abs(f.Arcade)
	case f.Lag || f.Soak > 0 || slices.ContainsFunc(f.workloads(), bench.Workload.NeedsArcade):
		launcher.Arcade, err = server.Build(ctx, scratch)
	}
	if err != nil {
		return launcher, err
	}
	launcher.Cores, err = server.ReserveCore()
	return launcher, err
}
