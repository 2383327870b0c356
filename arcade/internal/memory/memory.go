// Package memory sets the Go runtime up for many sessions, and says whether
// another fits under its memory limit.
package memory

import (
	"math"
	"os"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// share is Go's part of the container or the machine. The rest is for the
// program itself, SQLite and the kernel's sockets.
const share = 0.8

// Tune sets the memory limit unless GOMEMLIMIT has, and adds ballast unless
// GOGC is set. It fails only if it cannot tell how much memory there is.
var Tune = sync.OnceValue(func() error {
	available := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)
	_, err := memlimit.Set(memlimit.WithProvider(available), memlimit.WithRatio(share))

	// Nothing may be freed meanwhile: Go clears a block that reuses memory, which makes it resident.
	limit, percent := debug.SetMemoryLimit(math.MaxInt64), debug.SetGCPercent(-1)
	ballasted := os.Getenv("GOGC") == "" && overcommits()
	if ballasted {
		addBallast(limit)
	}
	askForHugePages(limit)
	debug.FreeOSMemory()
	debug.SetMemoryLimit(limit)
	debug.SetGCPercent(percent)
	if ballasted {
		allowForBallast(limit)
	}
	return err
})
