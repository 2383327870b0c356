package bench

import (
	"testing"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
	"example.com/arcade/cmd/arcade-bench/internal/report"
	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

const tick = 100 * time.Millisecond

// window is two seconds of ten players, who are due 200 frames.
func window(frames, packets int64) observation {
	gaps := new(stats.Histogram)
	gaps.Add(tick)
	gaps.Add(3 * tick)
	return observation{
		Tally: crowd.Tally{Span: 2 * time.Second, Bytes: 6000, Frames: frames, Packets: packets, Gaps: gaps},
		usage: usage{serverCPU: 500 * time.Millisecond, clientCPU: time.Second}, resident: 3000 << 10,
	}
}

func TestFiguresAreForEachPlayerAndSecond(t *testing.T) {
	want := report.Figures{
		Millicores: 25, KiB: 100, BytesPerSecond: 300, PacketsPerFrame: 2, Arrived: 0.75,
		GapMedian: tick, GapP99: 3 * tick, ServerLoad: 0.25, ClientLoad: 0.5,
	}
	if got := window(150, 300).figures(10, tick, 2000<<10); got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestPaintingBetweenTicksCountsAsExtraWrites(t *testing.T) {
	if got := window(250, 250).figures(10, tick, 0).PacketsPerFrame; got != 1.25 {
		t.Errorf("%v writes a frame, want 1.25", got)
	}
}

func TestKeepalivesAreCountedApartFromWrites(t *testing.T) {
	seen := window(200, 230)
	seen.Keepalives = 30
	if got := seen.figures(10, tick, 0); got.PacketsPerFrame != 1 {
		t.Errorf("%v packets a frame, want 1", got.PacketsPerFrame)
	}
}

func TestNoFramesGiveNoFrameFigures(t *testing.T) {
	for _, got := range []report.Figures{window(0, 0).figures(10, tick, 0), window(5, 5).figures(10, 0, 0)} {
		if got.Arrived != 0 || got.PacketsPerFrame != 0 {
			t.Errorf("got %+v", got)
		}
	}
}
