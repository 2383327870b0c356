package arcade

import (
	"fmt"

	"example.com/arcade/arcade/internal/memory"
)

// TuneRuntime sets the Go runtime up for a process that does little but serve
// an arcade; call it first. Unless GOMEMLIMIT is set, Go gets 80% of the
// container or the machine. Unless GOGC is set, it takes over the pace of the
// garbage collector on Linux, so that a crowd does not feel it. An error is
// only a warning: there is then no memory limit.
func TuneRuntime() error {
	if err := memory.Tune(); err != nil {
		return fmt.Errorf("cannot tell how much memory there is; set GOMEMLIMIT: %w", err)
	}
	return nil
}
