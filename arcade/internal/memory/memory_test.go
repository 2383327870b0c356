package memory

import (
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

// tuned runs a test again in a process of its own, since Tune cannot be undone. It reports whether this is that process.
func tuned(t *testing.T, variables ...string) bool {
	t.Helper()
	const marker = "ARCADE_TEST_TUNED"
	if os.Getenv(marker) != "" {
		if err := Tune(); err != nil {
			t.Fatal(err)
		}
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(append(os.Environ(), marker+"=1", "GOGC="), variables...)
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

func needBallast(t *testing.T) {
	t.Helper()
	if !overcommits() {
		t.Skip("this system takes no ballast")
	}
}

func mebibytes(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64() >> 20)
}

func TestAllOfTheBallastCountsAsMarked(t *testing.T) {
	if needBallast(t); !tuned(t, "GOMEMLIMIT=256MiB") {
		return
	}
	if marked := mebibytes("/gc/scan/heap:bytes"); BallastBytes() != 128<<20 || marked < 128 {
		t.Errorf("of %d bytes of ballast, %d MiB were marked", BallastBytes(), marked)
	}
}

func TestTheRealHeapMayDoubleAsItGrowsAndShrinks(t *testing.T) {
	if needBallast(t); !tuned(t, "GOMEMLIMIT=256MiB") {
		return
	}
	for _, mib := range []int64{0, 40, 80, 20} {
		held := make([]byte, mib<<20)
		var room int64
		// The pace is set on another goroutine, some time after a collection.
		for range 1000 {
			runtime.GC()
			if room = mebibytes("/gc/heap/goal:bytes") - mebibytes("/gc/heap/live:bytes"); mib-5 <= room && room <= mib+5 {
				break
			}
			time.Sleep(10 * time.Millisecond)
		}
		if runtime.KeepAlive(held); room < mib-5 || room > mib+5 {
			t.Errorf("a heap of %d MiB has room for %d MiB of garbage", mib, room)
		}
	}
}

func TestBallastTakesNoneOfTheLimit(t *testing.T) {
	if needBallast(t); !tuned(t, "GOMEMLIMIT=256MiB") {
		return
	}
	held := make([]byte, 160<<20)
	runtime.GC()
	if needed, limit := NewGauge().MiB(); needed < 160 || needed > 180 || limit != 256 {
		t.Errorf("160 MiB in 256 are taken for %d in %d", needed, limit)
	}
	if room := mebibytes("/gc/heap/goal:bytes") - mebibytes("/gc/heap/live:bytes"); room > 256-160 {
		t.Errorf("beside them is room for %d MiB of garbage", room)
	}
	runtime.KeepAlive(held)
}

func TestNoLimitStaysNoLimit(t *testing.T) {
	if tuned(t, "GOMEMLIMIT=off") && !NewGauge().Fits() {
		t.Errorf("no session fits under a limit of %d", debug.SetMemoryLimit(-1))
	}
}

func TestAHostsOwnGOGCIsLeftAlone(t *testing.T) {
	if !tuned(t, "GOMEMLIMIT=256MiB", "GOGC=40") {
		return
	}
	runtime.GC()
	if percent, limit := debug.SetGCPercent(40), debug.SetMemoryLimit(-1); percent != 40 || limit != 256<<20 || BallastBytes() != 0 {
		t.Errorf("GOGC is %d, the limit %d and the ballast %d", percent, limit, BallastBytes())
	}
}
