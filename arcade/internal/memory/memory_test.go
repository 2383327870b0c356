package memory

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"runtime/pprof"
	"slices"
	"strings"
	"sync/atomic"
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

// settle collects garbage until something holds, which the pace brings about on another goroutine.
func settle(holds func() bool) {
	for range 1000 {
		if runtime.GC(); holds() {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// garbageRoom is in MiB.
func garbageRoom() int64 { return mebibytes("/gc/heap/goal:bytes") - mebibytes("/gc/heap/live:bytes") }

func TestBallastIsMarkedFirstOnlyWhileThereIsRoomToCountItTwice(t *testing.T) {
	if needBallast(t); !tuned(t, "GOMEMLIMIT=256MiB") {
		return
	}
	gauge := NewGauge()
	// Between a quarter and a half of the 128 MiB beside the ballast, nothing changes.
	for _, step := range []struct{ mib, ballast int64 }{{0, 256}, {40, 256}, {100, 128}, {40, 128}, {0, 256}} {
		held := make([]byte, step.mib<<20)
		counted := func() bool { return (mebibytes("/gc/heap/live:bytes")-step.mib)/8 == step.ballast/8 }
		// The room for garbage shows that the pace has been set for this heap.
		settle(func() bool {
			return counted() && countedBallast() == step.ballast<<20 && (garbageRoom()-step.mib)/8 == 0
		})
		if marked := mebibytes("/gc/scan/heap:bytes"); !counted() || marked < step.ballast {
			t.Errorf("with %d MiB, %d were found live and %d marked, want %d of ballast", step.mib, mebibytes("/gc/heap/live:bytes"), marked, step.ballast)
		}
		if needed, limit := gauge.MiB(); needed < step.mib || needed > step.mib+20 || limit != 256 {
			t.Errorf("%d MiB in 256 are taken for %d in %d", step.mib, needed, limit)
		}
		// Go gives free memory back by this figure, in which it counts the ballast once.
		if limit := mebibytes("/gc/gomemlimit:bytes"); limit != 256+128 {
			t.Errorf("with %d MiB, Go's limit is %d", step.mib, limit)
		}
		runtime.KeepAlive(held)
	}
}

func TestTheGaugeStaysRightWhileTheBallastIsCountedAnew(t *testing.T) {
	// With GOGC set there is no pace, so only this test switches.
	if needBallast(t); !tuned(t, "GOMEMLIMIT=256MiB", "GOGC=off") {
		return
	}
	addBallast(128 << 20)
	gauge, held := NewGauge(), make([]byte, 24<<20)
	runtime.GC()
	for _, first := range slices.Repeat([]bool{true, false}, 10) {
		var switched atomic.Bool
		gauge.Fits()
		go func() {
			defer switched.Store(true)
			go runtime.GC() // which finds some blocks changed, and some not
			markFirst(first)
		}()
		for done := false; !done; runtime.Gosched() {
			done = switched.Load()
			if needed, _ := gauge.MiB(); needed < 24 || needed > 44 {
				t.Fatalf("on the way to %v, 24 MiB are taken for %d", first, needed)
			}
		}
		if needed, _ := NewGauge().MiB(); needed < 24 || needed > 44 {
			t.Fatalf("once %v, 24 MiB are taken for %d", first, needed)
		}
	}
	runtime.KeepAlive(held)
}

func TestACrowdThatLeavesGapsLeavesRoomForGarbage(t *testing.T) {
	if needBallast(t); !tuned(t, "GOMEMLIMIT=256MiB") {
		return
	}
	crowd := make([]*[1024]byte, 140<<10)
	for i := range crowd {
		crowd[i] = new([1024]byte)
	}
	for i := range crowd {
		if i%8 > 0 {
			crowd[i] = nil
		}
	}
	// With no room, the collector would never rest.
	for range 10 {
		settle(func() bool { return !recounting.Load() && garbageRoom() < 30 })
		time.Sleep(10 * time.Millisecond)
	}
	if runtime.KeepAlive(crowd); markedFirst.Load() || garbageRoom() < 10 {
		t.Errorf("there is room for %d MiB of garbage", garbageRoom())
	}
}

func TestTheRealHeapMayDoubleAsItGrowsAndShrinks(t *testing.T) {
	if needBallast(t); !tuned(t, "GOMEMLIMIT=256MiB") {
		return
	}
	for _, mib := range []int64{0, 40, 80, 20} {
		held := make([]byte, mib<<20)
		var room int64
		settle(func() bool {
			room = garbageRoom()
			return mib-5 <= room && room <= mib+5
		})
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
	settle(func() bool { return garbageRoom() >= 64 })
	if needed, limit := NewGauge().MiB(); needed < 160 || needed > 180 || limit != 256 {
		t.Errorf("160 MiB in 256 are taken for %d in %d", needed, limit)
	}
	if room := garbageRoom(); room < 64 || room > 256-160 {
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
