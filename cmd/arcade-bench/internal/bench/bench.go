// Package bench conducts the measurements: which server meets which clients,
// when the clock starts, and what is divided by what. It knows no flags, and
// leaves the wording of results to package report.
package bench

import (
	"context"
	"fmt"
	"io"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/baseline"
	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/cmd/arcade-bench/internal/report"
	"example.com/arcade/cmd/arcade-bench/internal/server"
)

// Workload is one row of the table.
type Workload struct {
	Name    string
	Players int

	// baseline is empty for the arcade itself.
	baseline string
	script   crowd.Script
	openSSH  bool
}

// Workloads lists every row at its full size.
func Workloads() []Workload {
	return []Workload{
		{Name: report.Stock, Players: 70, baseline: baseline.Stock, script: crowd.Solo()},
		{Name: report.Floor, Players: 1500, baseline: baseline.Floor, script: crowd.Solo()},
		{Name: report.ArcadeFew, Players: 150, script: crowd.Solo()},
		{Name: report.Arcade, Players: 1500, script: crowd.Solo()},
		{Name: report.Browser, Players: 1500, script: crowd.Solo().InBrowser()},
		{Name: report.FloorOpenSSH, Players: 200, baseline: baseline.Floor, script: crowd.Solo(), openSSH: true},
		{Name: report.ArcadeOpenSSH, Players: 200, script: crowd.Solo(), openSSH: true},
		{Name: report.Arena, Players: 1000, script: crowd.Arena()},
		{Name: report.Watchers, Players: 500, script: crowd.Watch("")},
		{Name: report.Idle, Players: 1500, script: crowd.Idle()},
	}
}

// NeedsArcade reports whether the row runs the arcade, and not a baseline.
func (w Workload) NeedsArcade() bool { return w.baseline == "" }

// NeedsOpenSSH reports whether the row's clients are real ones.
func (w Workload) NeedsOpenSSH() bool { return w.openSSH }

// Plan is a comparison of servers.
type Plan struct {
	Launcher  server.Launcher
	Workloads []Workload
	// OpenSSH is the program for the rows that need it.
	OpenSSH string
	Rounds  int
	// Clients connect over Ramp, play for Settle, and are then measured for Window.
	Ramp, Settle, Window time.Duration
	// Profiles is a directory for the arcade's profiles, or empty for none.
	Profiles string
	// Tiny is set for a plan that is too small to be judged.
	Tiny bool
}

// Run measures every row once a round, each on a new process, so that a noisy
// minute falls on all rows alike.
func (p Plan) Run(ctx context.Context, out, progress io.Writer) error {
	rows := make([]report.Row, len(p.Workloads))
	for i, w := range p.Workloads {
		rows[i] = report.Row{Name: w.Name, Players: w.Players, Tick: w.script.Tick, Baseline: !w.NeedsArcade()}
	}
	for round := 1; round <= p.Rounds; round++ {
		for i, w := range p.Workloads {
			figures, err := p.measure(ctx, w, round)
			if err != nil {
				return fmt.Errorf("%s, round %d: %w", w.Name, round, err)
			}
			rows[i].Rounds = append(rows[i].Rounds, figures)
			fmt.Fprintf(progress, "round %d of %d, %s: %.3f millicores and %.0f KiB for each of %d\n",
				round, p.Rounds, w.Name, figures.Millicores, figures.KiB, w.Players)
		}
	}
	describe(out, p.Launcher)
	fmt.Fprintf(out, "Rounds: %d, each measured for %v after %v to connect and %v to settle. Figures are their medians.\n",
		p.Rounds, p.Window, p.Ramp, p.Settle)
	if p.Profiles != "" {
		fmt.Fprintln(out, "The arcade was being profiled, which adds to its costs.")
	}
	fmt.Fprintln(out)
	report.Table(out, rows)
	fmt.Fprintln(out)
	report.Targets(out, rows)
	if p.Tiny {
		fmt.Fprintln(out, "\nEverything worked. A tiny run is no measurement, so its verdicts mean nothing.")
	}
	return nil
}

func describe(out io.Writer, launcher server.Launcher) {
	fmt.Fprintf(out, "%s; %v.\nClients: %d×%d %s, %s, a turn every %v.\n",
		server.Machine(), launcher.Cores, crowd.Columns, crowd.Rows, crowd.Term, crowd.Cipher, crowd.TurnEvery)
}

func hostOf(s *server.Server) crowd.Host {
	return crowd.Host{Address: s.Address, Fingerprint: s.Fingerprint, Web: s.Web}
}
