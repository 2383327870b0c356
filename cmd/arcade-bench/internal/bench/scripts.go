package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

// scripts are players who run at the same time, and hand in their results one at a time.
type scripts struct {
	plays   []func(context.Context) error
	keeping sync.Mutex
}

func addScript[T any](s *scripts, name string, keep func(T), play func(context.Context) (T, error)) {
	s.plays = append(s.plays, func(ctx context.Context) error {
		result, err := play(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		s.keeping.Lock()
		defer s.keeping.Unlock()
		keep(result)
		return nil
	})
}

// run starts each at a random moment of the ramp, so that their ticks do not
// bunch. The first to fail stops the rest.
func (s *scripts) run(ctx context.Context, ramp time.Duration) error {
	playing, ctx := errgroup.WithContext(ctx)
	for _, play := range s.plays {
		playing.Go(func() error {
			if err := crowd.Sleep(ctx, rand.N(ramp+1)); err != nil {
				return err
			}
			return play(ctx)
		})
	}
	return playing.Wait()
}
