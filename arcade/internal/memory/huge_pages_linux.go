package memory

import "golang.org/x/sys/unix"

// mostHuge is the heap of some 3,000 sessions.
const mostHuge = 512 << 20

// askForHugePages saves the processor from looking up many small pages, as each
// tick touches a little of another session's memory. Some systems give huge
// pages only on request, and Go makes none. So this asks for a block and drops
// it unused: once that is collected, the heap grows into the same addresses.
func askForHugePages(limit int64) {
	// A huge page is resident even if it is mostly unused, so they get only part of the limit.
	block := make([]byte, min(mostHuge, limit/4))
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // small pages work too
}
