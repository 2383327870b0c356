// Package pest owns the bad clients of the soak: the broken, the rude and the
// scanners that a public port meets. Each is bounded in rate and in time. It
// does not know how the server or the good players fare.
package pest

import (
	"context"
	"errors"
	"sync"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

// Record is how one kind of bad client fared.
type Record struct {
	Kind   string
	Visits int
	// Dropped counts visits that the server ended, and LongestToDrop is the longest of them.
	Dropped       int
	LongestToDrop time.Duration
	// ShutOut counts visits that failed before they could misbehave.
	ShutOut int
}

// errShutOut marks a visit that never got as far as misbehaving.
var errShutOut = errors.New("shut out")

// kind is one way to misbehave.
type kind struct {
	name string
	// stay is the longest visit, and rest the time until the next.
	stay, rest time.Duration
	// visit makes the n-th visit. It returns nil when it leaves of its own
	// accord; the end of the context closes its connection.
	visit func(ctx context.Context, host crowd.Host, n int) error
}

// Swarm keeps a number of each kind at the host until the context ends.
func Swarm(ctx context.Context, host crowd.Host, each int) []Record {
	var (
		mu      sync.Mutex
		running sync.WaitGroup
	)
	all := kinds()
	records := make([]Record, len(all))
	for i, k := range all {
		records[i].Kind = k.name
		for first := range each {
			running.Go(func() {
				rest := k.rest * time.Duration(first) / time.Duration(each)
				for n := first; crowd.Sleep(ctx, rest) == nil; n++ {
					stayed, err := k.once(ctx, host, n)
					mu.Lock()
					records[i].add(stayed, err)
					mu.Unlock()
					rest = k.rest
				}
			})
		}
	}
	running.Wait()
	return records
}

// once returns an error only if the server ended the visit.
func (k kind) once(ctx context.Context, host crowd.Host, n int) (time.Duration, error) {
	start := time.Now()
	ctx, leave := context.WithTimeout(ctx, k.stay)
	defer leave()
	err := k.visit(ctx, host, n)
	if deadline, _ := ctx.Deadline(); ctx.Err() != nil || !time.Now().Before(deadline) {
		err = nil
	}
	return time.Since(start), err
}

func (r *Record) add(stayed time.Duration, err error) {
	r.Visits++
	switch {
	case errors.Is(err, errShutOut):
		r.ShutOut++
	case err != nil:
		r.Dropped++
		r.LongestToDrop = max(r.LongestToDrop, stayed)
	}
}
