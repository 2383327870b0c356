package report

import (
	"fmt"
	"io"
	"time"
)

// enoughFrames is the share of its frames that a row needs before it proves
// anything: a server that skips work looks cheap.
const enoughFrames = 0.95

// target is a bound on one figure of a row, or on its ratio to another row's.
type target struct {
	title        string
	row, against string
	figure       func(Figures, Row) float64
	most         float64
	// strict makes the bound itself a miss.
	strict bool
	show   func(float64) string
}

func targets() []target {
	cost := func(f Figures, _ Row) float64 { return f.Millicores }
	memory := func(f Figures, _ Row) float64 { return f.KiB }
	output := func(f Figures, _ Row) float64 { return f.BytesPerSecond }
	packets := func(f Figures, _ Row) float64 { return f.PacketsPerFrame }
	gap := func(f Figures, r Row) float64 { return f.WorstFive.Seconds() / r.Tick.Seconds() }
	keyDelay := func(f Figures, _ Row) float64 { return float64(f.KeyDelay) / float64(time.Millisecond) }

	times := func(x float64) string { return fmt.Sprintf("%.2f×", x) }
	fraction := func(x float64) string {
		if x <= 0 || x >= 1 {
			return times(x)
		}
		return fmt.Sprintf("1/%.1f", 1/x)
	}
	unit := func(name string) func(float64) string {
		return func(x float64) string { return digits(x) + name }
	}
	return []target{
		{title: "CPU against the floor, with OpenSSH", row: ArcadeOpenSSH, against: FloorOpenSSH, figure: cost, most: 0.65, show: times},
		{title: "CPU against stock", row: Arcade, against: Stock, figure: cost, most: 1.0 / 15, show: fraction},
		{title: "CPU against the floor", row: Arcade, against: Floor, figure: cost, most: 2.2, show: times},
		{title: "Memory against stock", row: Arcade, against: Stock, figure: memory, most: 1.0 / 8, show: fraction},
		{title: "Output against stock", row: Arcade, against: Stock, figure: output, most: 1, strict: true, show: times},
		{title: "One packet a frame, keepalives apart", row: Arcade, figure: packets, most: 1.01, show: unit("")},
		{title: "p99 frame gap in the worst five seconds, against the tick", row: Arcade, figure: gap, most: 1.25, show: times},
		{title: "CPU with many players against few", row: Arcade, against: ArcadeFew, figure: cost, most: 1, show: times},
		{title: "Memory with many players against few", row: Arcade, against: ArcadeFew, figure: memory, most: 1, show: times},
		{title: "CPU in a browser against SSH", row: Browser, against: Arcade, figure: cost, most: 1, show: times},
		{title: "Memory in a browser against SSH", row: Browser, against: Arcade, figure: memory, most: 1, show: times},
		{title: "Idle output", row: Idle, figure: output, most: 0, show: unit(" B/s")},
		{title: "No polling: idle CPU against a player at the floor", row: Idle, against: Floor, figure: cost, most: 1.0 / 20, show: fraction},
		{title: "A key in the lobby, in a quarter of a 60 Hz frame", row: Idle, figure: keyDelay, most: 4, show: unit(" ms")},
		{title: "CPU in the arena against solo", row: Arena, against: Arcade, figure: cost, most: 3, show: times},
		{title: "CPU of a watcher against solo", row: Watchers, against: Arcade, figure: cost, most: 1, show: times},
	}
}

// Targets writes a verdict on each target whose rows were measured.
func Targets(w io.Writer, rows []Row) {
	named := map[string]Row{}
	for _, row := range rows {
		named[row.Name] = row
	}
	header(w, "Target", "Bound", "Measured", "Verdict")
	for _, t := range targets() {
		bound := "at most "
		if t.strict {
			bound = "under "
		}
		measured, verdict := t.judge(named)
		line(w, t.title, bound+t.show(t.most), measured, verdict)
	}
}

func (t target) judge(named map[string]Row) (measured, verdict string) {
	row, ran := named[t.row]
	other, otherRan := named[t.against]
	if !ran || (t.against != "" && !otherRan) {
		return "–", "not run"
	}
	value := t.figure(row.median(), row)
	if otherRan {
		base := t.figure(other.median(), other)
		if base <= 0 {
			return "–", fmt.Sprintf("unproven: %s was too small to measure", other.Name)
		}
		value /= base
	}
	if value > t.most || (t.strict && value == t.most) {
		return t.show(value), "missed"
	}
	for _, r := range []Row{row, other} {
		if arrived := r.median().Arrived; r.Tick > 0 && arrived < enoughFrames {
			return t.show(value), fmt.Sprintf("unproven: %s got %s of its frames", r.Name, percent(arrived))
		}
	}
	return t.show(value), "met"
}
