package memory

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// markedFirst is set while the ballast's blocks have finalizers. Go's background
// collector begins with such objects, and what it has marked, no session has to.
// But it counts them twice, so they then do take room under the memory limit.
var markedFirst atomic.Bool

// recounting is set from a change of markedFirst until the heap has been counted anew.
var recounting atomic.Bool

// countedBallast is the part of Go's live heap that is ballast.
func countedBallast() (bytes int64) {
	if markedFirst.Load() {
		return 2 * Ballast()
	}
	return Ballast()
}

// paceCollections runs after each collection, and prepares the next.
func paceCollections() {
	now := readRuntime()
	// Counted twice, the ballast takes its own size from the limit. The finalizers come off once
	// half of the rest is used, and go back on only below a quarter, so that they do not flap.
	switch taken, room := now.needed+now.gaps, now.limit-Ballast(); {
	case !markedFirst.Load() && taken < room/4:
		markFirst(true)
	case markedFirst.Load() && taken > room/2:
		markFirst(false)
	}
	// Leave room for about as much garbage as there is real heap.
	// By itself, Go would leave room for as much as the ballast too.
	debug.SetGCPercent(int(max(1, 100*now.live/(now.live+countedBallast()))))
	// This object is garbage already, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollections() }, struct{}{})
}

func markFirst(first bool) {
	recounting.Store(true)
	defer recounting.Store(false)
	markedFirst.Store(first)
	for _, b := range ballast {
		if first {
			runtime.SetFinalizer(b, func(*block) {})
		} else {
			runtime.SetFinalizer(b, nil)
		}
	}
	runtime.GC()
}
