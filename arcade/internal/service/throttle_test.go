package service

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestThrottleWorksAQuarterOfTheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns, began := make(throttle, 1), time.Now()
		work := func(context.Context) error {
			time.Sleep(time.Second)
			return nil
		}
		var crowd sync.WaitGroup
		for range 5 {
			crowd.Go(func() { _ = turns.do(t.Context(), work) })
		}
		crowd.Wait()
		if took := time.Since(began); took != 17*time.Second {
			t.Errorf("five seconds of work and four rests took %v", took)
		}
		hurried, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := turns.do(hurried, work); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("one who left during a rest got %v", err)
		}
	})
}
