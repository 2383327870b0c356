package lag_test

import (
	"io"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/lag"
)

func TestJitterAndSpikesBarelyMoveTheEstimates(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		chance, pings := rand.New(rand.NewPCG(1, 2)), 0
		jittered := func() time.Duration { return time.Duration(190+chance.IntN(21)) * time.Millisecond }
		meter := lag.NewMeter(func() error {
			if pings++; pings%10 == 0 {
				time.Sleep(600 * time.Millisecond)
			}
			time.Sleep(jittered())
			return nil
		})
		meter.Sample(time.Now(), time.Second)
		time.Sleep(2 * time.Second)
		changes, early := 0, 0
		meter.Changed().Listen(func() { changes++ })
		for range 500 {
			meter.Sample(time.Now(), time.Second)
			time.Sleep(time.Second)
			synctest.Wait()
			status := meter.Status()
			if (status.RoundTrip-200*time.Millisecond).Abs() > 10*time.Millisecond || status.Quickest < 170*time.Millisecond {
				t.Fatalf("after %d pings: %+v", pings, status)
			}
			if jittered() < status.Quickest {
				early++
			}
		}
		if changes > 1 || early > 5 {
			t.Errorf("the figure on show changed %d times, and %d of 500 round trips were quicker than the quickest", changes, early)
		}
	})
}

func TestAMeterPingsOnlyWhileItIsAsked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pings atomic.Int32
		meter := lag.NewMeter(func() error { pings.Add(1); return nil })
		for _, c := range []struct{ samples, pings int32 }{{0, 0}, {1, 5}, {100, 15}, {0, 15}} {
			for range c.samples {
				meter.Sample(time.Now(), time.Second)
				time.Sleep(100 * time.Millisecond)
			}
			if time.Sleep(time.Hour); pings.Load() != c.pings {
				t.Errorf("after %d more samples there were %d pings, want %d", c.samples, pings.Load(), c.pings)
			}
		}
	})
}

func TestPingsAskedForWhilePaintingStartAfterIt(t *testing.T) {
	for name, end := range map[string]func(){"a frame": func() {}, "a panic": func() { panic("in a frame") }} {
		synctest.Test(t, func(t *testing.T) {
			var pings atomic.Int32
			ping := func() error { pings.Add(1); return io.EOF }
			meter := lag.NewMeter(ping, ping, ping)
			ask := func() {
				meter.Confirm(time.Now(), func() {})
				time.Sleep(time.Millisecond)
			}
			func() {
				defer func() { _ = recover() }()
				meter.PingAfter(func() {
					ask()
					if ask(); pings.Load() != 0 || !meter.AboutToPing() {
						t.Errorf("%d pings went ahead of %s, or it could not share their write", pings.Load(), name)
					}
					end()
				})
			}()
			if synctest.Wait(); pings.Load() != 2 {
				t.Errorf("%d pings followed %s, want 2", pings.Load(), name)
			}
			if ask(); pings.Load() != 3 || meter.AboutToPing() {
				t.Errorf("after %s a ping was still held", name)
			}
		})
	}
}

func TestAnAnswerConfirmsOnlyWhatWasSentBeforeItsPing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answers := make(chan error)
		meter, began := lag.NewMeter(func() error { return <-answers }), time.Now()
		meter.Sample(began, time.Second)
		time.Sleep(time.Millisecond)
		var confirmed atomic.Bool
		meter.Confirm(time.Now(), func() { confirmed.Store(true) })
		for _, want := range []bool{false, true} {
			answers <- nil
			if synctest.Wait(); confirmed.Load() != want || meter.Status().Confirmed.After(began) != want {
				t.Errorf("confirmed is %t, want %t, in %+v", confirmed.Load(), want, meter.Status())
			}
		}
		answers <- io.EOF
		if time.Sleep(time.Second); meter.Status().Overdue(time.Now()) != time.Second {
			t.Errorf("a client that has gone is %v overdue", meter.Status().Overdue(time.Now()))
		}
	})
}
