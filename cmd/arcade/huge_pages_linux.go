package main

import (
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// mostHuge is the heap of some 3,000 sessions.
const mostHuge = 512 << 20

// askForHugePages saves the processor from looking up many small pages, as each
// tick touches a little of another session's memory. Some systems give huge
// pages only on request, and Go makes none. So this asks for a block and frees
// it unused: the heap then grows into the same addresses. If Go has collected
// before, it may clear the block, which is then resident for a moment.
func askForHugePages() {
	// A huge page is resident even if it is mostly unused, so they get only part of the limit.
	block := make([]byte, min(mostHuge, debug.SetMemoryLimit(-1)/4))
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // small pages work too
	debug.FreeOSMemory()
}
