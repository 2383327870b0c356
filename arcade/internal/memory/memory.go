// Package memory sets the Go runtime up for many sessions, and says whether
// another fits under its memory limit.
package memory

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// share is Go's part of the container or the machine. The rest is for the
// program itself, SQLite and the kernel's sockets.
const share = 0.8

// Tune sets the memory limit unless GOMEMLIMIT has, and adds ballast unless GOGC
// is set. Call it once. Its error is a warning for the host.
func Tune() error {
	err := setLimit()
	spare := min(spareAddresses(), debug.SetMemoryLimit(-1))

	// These blocks are never used, and would fill a heap profile.
	profileRate := runtime.MemProfileRate
	runtime.MemProfileRate = 0
	// Go clears a block that lands on collected garbage, which makes it resident.
	percent := debug.SetGCPercent(-1)
	if os.Getenv("GOGC") == "" {
		addBallast(spare / 2)
	}
	// A huge page is resident even if it is mostly unused, so they get only a part.
	askForHugePages(spare / 4)
	debug.FreeOSMemory()
	debug.SetGCPercent(percent)
	runtime.MemProfileRate = profileRate

	if Ballast() > 0 {
		paceCollections()
	}
	return err
}

func setLimit() error {
	available := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)
	if _, err := memlimit.Set(memlimit.WithProvider(available), memlimit.WithRatio(share)); err != nil {
		return fmt.Errorf("cannot tell how much memory there is; set GOMEMLIMIT: %w", err)
	}
	if limit := debug.SetMemoryLimit(-1); limit < 1<<20 {
		return fmt.Errorf("GOMEMLIMIT is only %d bytes; give it a unit, as in 400MiB", limit)
	}
	return nil
}
