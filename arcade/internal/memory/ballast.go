package memory

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync/atomic"
	"unsafe"
)

// Go collects garbage in the background, but each goroutine that allocates
// meanwhile must mark 64 KiB itself, unless the collector is that far ahead
// (https://go.dev/issue/56966). A thousand sessions thus do a whole collection
// in one tick, and every player gets a late frame. Ballast puts the collector
// ahead: empty blocks, which it marks in no time, and which are never resident.

const (
	blockBytes = 64 << 10
	// mostBallast is enough for some 1,500 players of Snake, who have five such goroutines each.
	mostBallast = 512 << 20
)

// block ends in a pointer, since the collector stops at an object's last.
type block struct {
	_ [blockBytes - unsafe.Sizeof(uintptr(0))]byte
	_ *byte
}

var (
	ballast []*block
	// ballastWeight is how much of the live heap the collector puts down to it.
	ballastWeight atomic.Int64
)

// BallastBytes is how much of the allocated heap is not real memory.
func BallastBytes() int64 { return int64(len(ballast)) * blockBytes }

// overcommits reports whether memory that is never written costs nothing, as on Linux by default.
func overcommits() bool {
	const strict = "2"
	mode, err := os.ReadFile("/proc/sys/vm/overcommit_memory")
	return err == nil && strings.TrimSpace(string(mode)) != strict
}

func addBallast(limit int64) {
	ballast = make([]*block, min(mostBallast, limit/2)/blockBytes)
	for i := range ballast {
		ballast[i] = new(block)
		// This never runs. The collector begins with the objects that have one.
		runtime.SetFinalizer(ballast[i], func(*block) {})
	}
}

// allowForBallast keeps it from counting towards the limit, or towards the next
// collection. It must follow a collection that found little else.
func allowForBallast(limit int64) {
	weight := liveHeap()
	ballastWeight.Store(weight)
	debug.SetMemoryLimit(min(limit, math.MaxInt64-weight) + weight)
	paceCollections()
}

// paceCollections lets the real heap double before the next, as Go does. It runs again after each.
func paceCollections() {
	live := liveHeap()
	debug.SetGCPercent(int(max(1, 100*(live-ballastWeight.Load())/live)))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollections() }, struct{}{})
}

func liveHeap() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
