package arcade

import (
	"sync"

	"example.com/arcade/arcade/internal/memory"
)

var tuneOnce = sync.OnceValue(memory.Tune)

// TuneRuntime sets the Go runtime up for a process that does little but serve
// an arcade. Unless GOMEMLIMIT is set, Go gets 80% of the container or the
// machine. Unless GOGC is set, it takes over the pace of the garbage collector
// on Linux, so that a crowd feels it less. Call it first, and leave the memory
// limit and the collector's percentage alone afterwards. An error is only a
// warning, that the memory limit is missing or makes no sense.
func TuneRuntime() error { return tuneOnce() }
