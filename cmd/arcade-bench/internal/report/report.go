// Package report turns measurements into Markdown tables and verdicts. It
// takes no measurement itself.
package report

import (
	"fmt"
	"io"
	"slices"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

// The rows' names.
const (
	Stock         = "stock"
	Floor         = "floor"
	ArcadeFew     = "arcade-few"
	Arcade        = "arcade"
	Browser       = "browser"
	FloorOpenSSH  = "floor-openssh"
	ArcadeOpenSSH = "arcade-openssh"
	Arena         = "arena"
	Watchers      = "watchers"
	Idle          = "idle"
)

// Figures are one round of one row. Costs are for each player.
type Figures struct {
	Millicores float64
	// KiB is resident memory above that of the process before anyone came.
	KiB            float64
	BytesPerSecond float64
	// Reads and Writes are system calls in a second.
	Reads, Writes float64
	// PacketsPerFrame leaves out keepalives. It is 0 where packets cannot be seen.
	PacketsPerFrame float64
	// Arrived is the share of the frames due that came.
	Arrived           float64
	GapMedian, GapP99 time.Duration
	// These are the p99 gaps of the worst second from the first connection on,
	// and of the worst five after the last client has joined.
	WorstSecond, WorstFive time.Duration
	// Collections counts the arcade's garbage collections while it was measured. A pace without one proves little.
	Collections int64
	FirstFrame  time.Duration
	// ServerLoad and ClientLoad are shares of one core.
	ServerLoad, ClientLoad float64
	// Alive is the share of sampled frames that showed the player's snake.
	Alive float64
	// KeyDelay is the time in which the lobby answers a key.
	KeyDelay time.Duration
}

// Row is one server under one workload.
type Row struct {
	Name    string
	Players int
	// Tick is 0 where no frames are due.
	Tick   time.Duration
	Rounds []Figures
	// Baseline is set for a server that is not the arcade.
	Baseline bool
}

func column[T ~int64 | ~float64](r Row, figure func(Figures) T) []T {
	var values []T
	for _, round := range r.Rounds {
		values = append(values, figure(round))
	}
	return values
}

func cpu(f Figures) float64 { return f.Millicores }

// median takes each figure's median on its own.
func (r Row) median() Figures {
	number := func(figure func(Figures) float64) float64 { return stats.Median(column(r, figure)) }
	span := func(figure func(Figures) time.Duration) time.Duration { return stats.Median(column(r, figure)) }
	return Figures{
		Millicores:      number(cpu),
		KiB:             number(func(f Figures) float64 { return f.KiB }),
		BytesPerSecond:  number(func(f Figures) float64 { return f.BytesPerSecond }),
		Reads:           number(func(f Figures) float64 { return f.Reads }),
		Writes:          number(func(f Figures) float64 { return f.Writes }),
		PacketsPerFrame: number(func(f Figures) float64 { return f.PacketsPerFrame }),
		WorstSecond:     span(func(f Figures) time.Duration { return f.WorstSecond }),
		WorstFive:       span(func(f Figures) time.Duration { return f.WorstFive }),
		Arrived:         number(func(f Figures) float64 { return f.Arrived }),
		GapMedian:       span(func(f Figures) time.Duration { return f.GapMedian }),
		GapP99:          span(func(f Figures) time.Duration { return f.GapP99 }),
		FirstFrame:      span(func(f Figures) time.Duration { return f.FirstFrame }),
		ServerLoad:      number(func(f Figures) float64 { return f.ServerLoad }),
		ClientLoad:      number(func(f Figures) float64 { return f.ClientLoad }),
		Alive:           number(func(f Figures) float64 { return f.Alive }),
		KeyDelay:        span(func(f Figures) time.Duration { return f.KeyDelay }),
	}
}

// Table writes the median of each row's rounds. Every row must have one.
func Table(w io.Writer, rows []Row) {
	header(w, "Row", "Players", "CPU, millicores (range)", "Memory, KiB", "Output, B/s", "Reads a second", "Writes a second",
		"Frames arrived", "Gap median, ms", "Gap p99, ms", "Worst five seconds, ms (range)", "Worst second, ms", "Garbage collections, fewest", "First frame, ms", "Server load", "Client load")
	for _, row := range rows {
		f, rounds := row.median(), column(row, cpu)
		frames, collections := []string{"–", "–", "–", "–", "–"}, "–"
		if worst := column(row, func(f Figures) time.Duration { return f.WorstFive }); row.Tick > 0 {
			frames = []string{
				percent(f.Arrived), millis(f.GapMedian), millis(f.GapP99),
				fmt.Sprintf("%s (%s–%s)", millis(f.WorstFive), millis(slices.Min(worst)), millis(slices.Max(worst))), millis(f.WorstSecond),
			}
		}
		if counts := column(row, func(f Figures) int64 { return f.Collections }); !row.Baseline {
			collections = whole(float64(slices.Min(counts)))
		}
		line(w, slices.Concat([]string{
			row.Name, whole(float64(row.Players)),
			fmt.Sprintf("%s (%s–%s)", digits(f.Millicores), digits(slices.Min(rounds)), digits(slices.Max(rounds))),
			whole(f.KiB), digits(f.BytesPerSecond), fmt.Sprintf("%.1f", f.Reads), fmt.Sprintf("%.1f", f.Writes),
		}, frames, []string{collections, millis(f.FirstFrame), percent(f.ServerLoad), percent(f.ClientLoad)})...)
	}
	fmt.Fprint(w, "\nStock is Snake on Wish and Bubble Tea as they come, floor is bare SSH writing a packet a tick, and every other row is the arcade. "+
		"CPU, memory, output, reads and writes are for each player. Memory is resident, above that of the idle process. "+
		"Output is terminal bytes, without SSH's framing. Frames are bursts of that output. "+
		"Reads and writes are system calls. The worst five seconds are after the last client has joined, "+
		"and the worst second is from the first connection on; both are p99 gaps. "+
		"A pace that was measured without a garbage collection proves little. "+
		"Load is a share of one core; clients near 100% stretch the gaps themselves. OpenSSH's own load is left out.\n")
	for _, row := range rows {
		if row.Name == Arena {
			fmt.Fprintf(w, "In the arena the player was alive in %s of sampled frames; the dead get frames too.\n", percent(row.median().Alive))
		}
	}
}
