package memory

import (
	"os"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// mostHuge is the heap of some 3,000 sessions.
const mostHuge = 512 << 20

// spareAddresses is how much the kernel is sure to let us allocate and never
// write. It is none where that counts against a limit, as real memory does.
func spareAddresses() (bytes int64) {
	const strict = "2"
	if mode, err := os.ReadFile("/proc/sys/vm/overcommit_memory"); err != nil || strings.TrimSpace(string(mode)) == strict {
		return 0
	}
	for _, resource := range []int{unix.RLIMIT_AS, unix.RLIMIT_DATA} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) != nil || limit.Cur != unix.RLIM_INFINITY {
			return 0
		}
	}
	machine, _ := memlimit.FromSystem() // 0 if it is not known
	return int64(machine)
}

// askForHugePages saves the processor from looking up many small pages, as each
// tick touches a little of another session's memory. Some systems give huge
// pages only on request, and Go makes none. So this asks for a block and drops
// it unused: once that is collected, the heap grows into the same addresses.
func askForHugePages(most int64) {
	block := make([]byte, min(mostHuge, most))
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // small pages work too
}
