package report

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/pest"
	"example.com/arcade/cmd/arcade-bench/internal/server"
)

const ms = time.Millisecond

func wantLines(t *testing.T, got string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if !strings.Contains(got, line+"\n") {
			t.Errorf("no line %q in:\n%s", line, got)
		}
	}
}

func TestTableShowsEachFiguresMedian(t *testing.T) {
	round := func(cpu, kib float64, p99 time.Duration) Figures {
		return Figures{
			Millicores: cpu, KiB: kib, BytesPerSecond: 460, Reads: 4, Writes: 11.1, WorstFive: 2 * p99, WorstSecond: 3 * p99, Arrived: 0.998,
			Collections: int64(10 * cpu),
			GapMedian:   100 * ms, GapP99: p99, FirstFrame: 2500 * time.Microsecond, ServerLoad: 0.6, ClientLoad: 0.3, Alive: 0.9,
		}
	}
	var out strings.Builder
	Table(&out, []Row{
		{Arena, 1500, 100 * ms, []Figures{round(0.9, 1600, 104*ms), round(0.3, 1700, 300*ms), round(0.4, 90, 101*ms)}, false},
		{Idle, 5, 0, []Figures{{Millicores: 0.00123, KiB: 80}}, true},
	})
	wantLines(t, out.String(),
		"| arena | 1,500 | 0.400 (0.300–0.900) | 1,600 | 460 | 4.0 | 11.1 | 99.8% | 100.0 | 104.0 | 208.0 (202.0–600.0) | 312.0 | 3 | 2.5 | 60.0% | 30.0% |",
		"| idle | 5 | 0.0012 (0.0012–0.0012) | 80 | 0 | 0.0 | 0.0 | – | – | – | – | – | – | 0.0 | 0.0% | 0.0% |",
		"In the arena the player was alive in 90.0% of sampled frames; the dead get frames too.",
	)
}

func playing(name string, f Figures) Row {
	if f.Arrived == 0 {
		f.Arrived = 1
	}
	return Row{Name: name, Tick: 100 * ms, Rounds: []Figures{f}}
}

func TestTargets(t *testing.T) {
	var out strings.Builder
	Targets(&out, []Row{
		playing(Stock, Figures{Millicores: 10, KiB: 700, BytesPerSecond: 400}),
		playing(Floor, Figures{Millicores: 0.16}),
		playing(ArcadeFew, Figures{Millicores: 0.4, KiB: -3}),
		playing(Arcade, Figures{Millicores: 0.4, KiB: 100, BytesPerSecond: 400, PacketsPerFrame: 1.5, WorstFive: 110 * ms}),
		playing(FloorOpenSSH, Figures{Millicores: 2}),
		playing(ArcadeOpenSSH, Figures{Millicores: 1.5}),
		playing(Arena, Figures{Millicores: 0.8, Arrived: 0.6}),
		{Name: Idle, Rounds: []Figures{{Millicores: 0.002, BytesPerSecond: 0.01, KeyDelay: ms / 2}}},
	})
	wantLines(t, out.String(),
		"| CPU against stock | at most 1/15.0 | 1/25.0 | met |",
		"| CPU against the floor, with OpenSSH | at most 0.65× | 0.75× | missed |",
		"| CPU against the floor | at most 2.20× | 2.50× | missed |",
		"| Memory against stock | at most 1/8.0 | 1/7.0 | missed |",
		"| Output against stock | under 1.00× | 1.00× | missed |",
		"| One packet a frame, keepalives apart | at most 1.01 | 1.50 | missed |",
		"| p99 frame gap in the worst five seconds, against the tick | at most 1.25× | 1.10× | met |",
		"| CPU with many players against few | at most 1.00× | 1.00× | met |",
		"| Memory with many players against few | at most 1.00× | – | unproven: arcade-few was too small to measure |",
		"| Idle output | at most 0 B/s | 0.0100 B/s | missed |",
		"| No polling: idle CPU against a player at the floor | at most 1/20.0 | 1/80.0 | met |",
		"| A key in the lobby, in a quarter of a 60 Hz frame | at most 4.00 ms | 0.500 ms | met |",
		"| CPU in the arena against solo | at most 3.00× | 2.00× | unproven: arena got 60.0% of its frames |",
		"| CPU of a watcher against solo | at most 1.00× | – | not run |",
	)
}

func TestARatioNeedsBothRowsInGoodHealth(t *testing.T) {
	var out strings.Builder
	Targets(&out, []Row{playing(Arcade, Figures{Millicores: 0.3}), playing(Floor, Figures{Millicores: 0.2, Arrived: 0.9})})
	wantLines(t, out.String(),
		"| CPU against stock | at most 1/15.0 | – | not run |",
		"| CPU against the floor | at most 2.20× | 1.50× | unproven: floor got 90.0% of its frames |",
	)
}

func TestWholeGroupsThousands(t *testing.T) {
	for x, want := range map[float64]string{0: "0", 999.4: "999", 999.5: "1,000", 1234567: "1,234,567", -123: "-123", -1234: "-1,234"} {
		if got := whole(x); got != want {
			t.Errorf("whole(%v) = %q, want %q", x, got, want)
		}
	}
}

func TestSoak(t *testing.T) {
	interval := func(minute, p99 time.Duration, mib, goroutines int64) Interval {
		return Interval{
			Elapsed: minute * time.Minute, LongestGap: 400 * ms, Figures: Figures{Arrived: 1, GapMedian: 100 * ms, GapP99: p99},
			Vitals: server.Vitals{Resident: mib << 20, Heap: mib << 19, Goroutines: goroutines, Descriptors: 30, Sessions: 20},
		}
	}
	soak := Soak{
		Intervals: []Interval{interval(1, 102*ms, 50, 2000), interval(2, 180*ms, 60, 1000), interval(3, 103*ms, 55, 1500)},
		Whole:     interval(3, 104*ms, 0, 0),
		Before:    server.Vitals{Goroutines: 9}, After: server.Vitals{Goroutines: 11},
		Pests: []pest.Record{{Kind: "deaf", Visits: 5, Dropped: 3, LongestToDrop: 61 * time.Second, ShutOut: 1}, {Kind: "rude", Visits: 2}},
	}
	var out strings.Builder
	SoakLine(&out, soak.Intervals[0])
	soak.Summary(&out)
	wantLines(t, out.String(),
		"| 1m0s | 100.0% | 100.0 | 102.0 | 400.0 | 0.0% | 0.0% | 50.0 | 25.0 | 2,000 | 30 | 20 |",
		"In 3m0s the good players got 100.0% of their frames. Gaps: median 100.0 ms, p99 104.0 ms (180.0 ms in the worst interval), longest 400.0 ms.",
		"| before anyone came | 0.0 | 0.0 | 9 | 0 | 0 |",
		"| most in the first half | 60.0 | 30.0 | 2,000 | 30 | 20 |",
		"| most in the second half | 55.0 | 27.5 | 1,500 | 30 | 20 |",
		"| after all had left | 0.0 | 0.0 | 11 | 0 | 0 |",
		"| deaf | 5 | 3 | 1m1s | 1 |",
		"| rude | 2 | 0 | – | 0 |",
	)
}
