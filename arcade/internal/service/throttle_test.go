package service

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestThrottleWorksAQuarterOfTheTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns, began := newThrottle(), time.Now()
		work := func(context.Context) error {
			time.Sleep(time.Second)
			return nil
		}
		var crowd sync.WaitGroup
		for range 5 {
			crowd.Go(func() { _ = turns.do(t.Context(), netip.Prefix{}, work) })
		}
		crowd.Wait()
		if took := time.Since(began); took != 17*time.Second {
			t.Errorf("five seconds of work and four rests took %v", took)
		}
		hurried, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := turns.do(hurried, netip.Prefix{}, work); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("one who left during a rest got %v", err)
		}
	})
}

func TestAddressesTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		turns := newThrottle()
		work := func(context.Context) error {
			time.Sleep(time.Second)
			return nil
		}
		var crowd sync.WaitGroup
		for range 48 {
			crowd.Go(func() { _ = turns.do(t.Context(), netip.MustParsePrefix("192.0.2.1/32"), work) })
		}
		time.Sleep(2 * time.Second)
		began := time.Now()
		// The crowd's first turn has two seconds of rest left, and its second is in line.
		if _ = turns.do(t.Context(), netip.MustParsePrefix("192.0.2.2/32"), work); time.Since(began) != 7*time.Second {
			t.Errorf("beside 48 sessions of another address, one turn took %v", time.Since(began))
		}
		if crowd.Wait(); len(turns.places) != 0 {
			t.Errorf("%d places are left", len(turns.places))
		}
		time.Sleep(time.Minute)
	})
}
