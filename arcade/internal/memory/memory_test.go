package memory

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"runtime/pprof"
	"strings"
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
	if spareAddresses() == 0 {
		t.Skip("this system takes no ballast")
	}
}

func mebibytes(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64() >> 20)
}

func TestAllOfTheBallastCountsAsMarkedOnce(t *testing.T) {
	if needBallast(t); !tuned(t, "GOMEMLIMIT=256MiB") {
		return
	}
	// Counted twice, it would let the process past its limit.
	marked, live := mebibytes("/gc/scan/heap:bytes"), mebibytes("/gc/heap/live:bytes")
	if Ballast() != 128<<20 || marked < 128 || live > 128+16 {
		t.Errorf("of %d bytes of ballast, %d MiB were marked and %d found live", Ballast(), marked, live)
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

func TestAHeapProfileLeavesTheBallastOut(t *testing.T) {
	if needBallast(t); !tuned(t, "GOMEMLIMIT=256MiB") {
		return
	}
	runtime.GC()
	var profile strings.Builder
	if err := pprof.Lookup("heap").WriteTo(&profile, 1); err != nil {
		t.Fatal(err)
	}
	// Each entry begins with its live objects and bytes.
	if samples := regexp.MustCompile(`(?m)^\d\d+: \d{7,} `).FindAllString(profile.String(), -1); len(samples) > 0 || runtime.MemProfileRate == 0 {
		t.Errorf("at a rate of %d, the profile holds %q", runtime.MemProfileRate, samples)
	}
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
	if percent, limit := debug.SetGCPercent(40), debug.SetMemoryLimit(-1); percent != 40 || limit != 256<<20 || Ballast() != 0 {
		t.Errorf("GOGC is %d, the limit %d and the ballast %d", percent, limit, Ballast())
	}
}
