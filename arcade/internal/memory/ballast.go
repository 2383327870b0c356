package memory

import (
	"math"
	"runtime/debug"
	"unsafe"
)

// Go collects garbage in the background, but each goroutine that allocates
// meanwhile must first mark 64 KiB of the heap (https://go.dev/issue/56966). A
// thousand sessions thus do a whole collection in one tick, and every player gets
// a late frame. Ballast is something easy for them to mark instead: empty
// blocks, which are never written and so take next to no memory.

const (
	blockBytes = 64 << 10
	// mostBallast is a block for each allocating goroutine of some 1,500 players.
	mostBallast = 512 << 20
)

// block ends in a pointer, since only the bytes up to an object's last pointer count as marked.
type block struct {
	_ [blockBytes - unsafe.Sizeof(uintptr(0))]byte
	_ *byte
}

var ballast []*block

// Ballast is how much of Go's heap, and of its memory limit, is not real memory.
func Ballast() (bytes int64) { return int64(len(ballast)) * blockBytes }

func addBallast(most int64) {
	ballast = make([]*block, min(mostBallast, most)/blockBytes)
	limit := min(debug.SetMemoryLimit(-1), math.MaxInt64-Ballast())
	debug.SetMemoryLimit(limit + Ballast())
	debug.FreeOSMemory() // so that no block lands on earlier garbage
	for i := range ballast {
		ballast[i] = new(block)
	}
}
