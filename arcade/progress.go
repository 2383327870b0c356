package arcade

import (
	"fmt"
	"sync"
	"time"
)

// showProgress keeps a line up to date on d.Progress until stop is called, which erases it.
func (d Data) showProgress(line func() string) (stop func()) {
	if d.Progress == nil {
		return func() {}
	}
	const eraseRest = "\x1b[K"
	stopped := make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() {
		for beat := time.Tick(200 * time.Millisecond); ; {
			// The cursor goes back, so that a report writes over the line.
			fmt.Fprint(d.Progress, line(), eraseRest, "\r")
			select {
			case <-beat:
			case <-stopped:
				fmt.Fprint(d.Progress, eraseRest)
				return
			}
		}
	})
	return func() {
		close(stopped)
		showing.Wait()
	}
}

func percentOf(part, whole int64) int64 { return min(100, 100*part/max(1, whole)) }
