package alarm_test

import (
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/alarm"
)

func TestEachAlarmRingsOnTheGridUnlessItIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var queue alarm.Queue
		var sessions sync.WaitGroup
		for seed := range uint64(200) {
			sessions.Go(func() {
				chance, own := rand.New(rand.NewPCG(seed, 0)), queue.New()
				for range 50 {
					wait := time.Duration(chance.IntN(300)) * 100 * time.Microsecond
					due := time.Now().Add(wait)
					own.Set(due)
					if wait > 0 && chance.IntN(3) == 0 {
						time.AfterFunc(wait/2, own.Stop)
						if own.Wait() || !time.Now().Before(due) || own.Wait() {
							t.Error("a stopped alarm rang, or was still waited for")
							return
						}
						own = queue.New()
						continue
					}
					rang := own.Wait()
					if late := time.Since(due); !rang || late < 0 || late >= 5*time.Millisecond || !time.Now().Equal(alarm.OnGrid(due)) {
						t.Errorf("an alarm for %v rang %v later", due, late)
						return
					}
				}
			})
		}
		sessions.Wait()
	})
}

func TestAnAlarmForThePastRingsAtOnceAndAheadOfALongWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var queue alarm.Queue
		start, midnight, overdue := time.Now(), queue.New(), queue.New()
		midnight.Set(start.Add(24 * time.Hour))
		var waiting sync.WaitGroup
		waiting.Go(func() { midnight.Wait() })
		synctest.Wait()
		overdue.Set(start.Add(-time.Minute))
		if overdue.Wait(); time.Since(start) != 0 {
			t.Errorf("the overdue alarm took %v", time.Since(start))
		}
		overdue.Stop()
		if waiting.Wait(); time.Since(start) != 24*time.Hour {
			t.Errorf("midnight came after %v", time.Since(start))
		}
	})
}

func TestOnOneCoreACrowdIsServedInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	synctest.Test(t, func(t *testing.T) {
		const crowd = 3000
		var queue alarm.Queue
		var sessions sync.WaitGroup
		var served, astray atomic.Int32
		for place := range int32(crowd) {
			own := queue.New()
			own.Set(time.Now().Add(time.Second))
			sessions.Go(func() {
				own.Wait()
				// The race detector shuffles Go's run queue, so the order is not exact.
				if off := served.Add(1) - place; off < -200 || off > 200 {
					astray.Add(1)
				}
			})
			synctest.Wait()
		}
		if sessions.Wait(); astray.Load() > 0 {
			t.Errorf("%d of %d sessions were served more than 200 places out of turn", astray.Load(), crowd)
		}
	})
}

func TestAlarmsStoppedJustAsTheyRingHoldNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var queue alarm.Queue
		var sessions sync.WaitGroup
		due, later := alarm.OnGrid(time.Now().Add(time.Second)), queue.New()
		for range 500 {
			own := queue.New()
			own.Set(due)
			time.AfterFunc(time.Until(due), func() { own.Stop(); own.Stop() })
			sessions.Go(func() { own.Wait() })
		}
		queue.New().Set(due) // and never waited for
		later.Set(due.Add(time.Second))
		if sessions.Wait(); !later.Wait() || time.Since(due) != time.Second {
			t.Errorf("an alarm for a second later came after %v", time.Since(due))
		}
	})
}
