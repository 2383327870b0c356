package alarm

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// overdue fills a queue with alarms whose sessions have yet to wake, and returns a way to wake those that have rung.
func overdue(queue *Queue, crowd int) (wake func() int) {
	var alarms []*Alarm
	for range crowd {
		own := queue.New()
		own.Set(time.Now())
		queue.add(own)
		alarms = append(alarms, own)
	}
	return func() (woken int) {
		synctest.Wait()
		for ; len(alarms) > 0 && len(alarms[0].bell) > 0; alarms = alarms[1:] {
			woken++
		}
		queue.waking.Add(-woken)
		return woken
	}
}

func TestABatchWaitsForTheLastAndMakesUpForOtherWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := Queue{ringing: true} // until all are in it
		wake := overdue(&queue, 1000)
		queue.ringing = false
		go queue.ring()
		go queue.ring() // as when the timer is set again just as it fires
		// Go lets a goroutine that computes keep the core for 10 to 20 ms, in which 1,500 snakes are due 150 to 300 ticks.
		for i, batch := range []struct {
			want  int
			takes time.Duration
		}{
			{64, 64 * tickTime},
			{64, 64*tickTime + 10*time.Millisecond},
			{264, 264*tickTime + 20*time.Millisecond},
			{464, 0},
			{64, 0},
		} {
			time.Sleep(batch.takes)
			if rung := wake(); rung != batch.want {
				t.Errorf("batch %d had %d alarms, want %d", i, rung, batch.want)
			}
		}
		for wake() > 0 {
			continue
		}
	})
}

func TestASmallLastBatchLeavesTheNextToTheTimer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var queue Queue
		wake := overdue(&queue, 1)
		synctest.Wait()
		if queue.ringing {
			t.Error("the queue is still ringing, with nothing due")
		}
		next := queue.New()
		next.Set(time.Now().Add(grid))
		queue.add(next)
		time.Sleep(2 * grid)
		if len(next.bell) > 0 {
			t.Error("an alarm rang before the last batch had woken")
		}
		wake()
		synctest.Wait()
		if len(next.bell) == 0 {
			t.Error("an alarm that is due did not ring")
		}
	})
}

func TestKeysAreReadWhileSlowTicksFillTheCore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	const snakes, rounds, readers = 2 * leastBatch, 20, 40
	queue := Queue{ringing: true} // until all are in it
	var starting, playing, reading sync.WaitGroup
	starting.Add(snakes)
	longAgo := time.Now().Add(-time.Second)
	for range snakes {
		playing.Go(func() {
			own := queue.New()
			own.Set(longAgo)
			starting.Done()
			for range rounds {
				own.Wait()
				for began := time.Now(); time.Since(began) < 2*tickTime; {
					continue
				}
			}
		})
	}
	starting.Wait()
	var over atomic.Bool
	var reads atomic.Int64
	// A goroutine that yields waits where Go puts those whose sockets are ready.
	for range readers {
		reading.Go(func() {
			for ; !over.Load(); runtime.Gosched() {
				reads.Add(1)
			}
		})
	}
	queue.mu.Lock()
	queue.ringing = false
	queue.mu.Unlock()
	queue.ring()
	playing.Wait()
	over.Store(true)
	reading.Wait()
	if turns := reads.Load() / readers; turns < rounds/2 {
		t.Errorf("in %d rounds of ticks, a reader had %d turns", rounds, turns)
	}
}

// A test cannot set the system's clock, but times with a monotonic reading are compared without it.
func TestEverySlotKeepsItsPlaceIfTheClockIsSet(t *testing.T) {
	var queue Queue
	var alarms []*Alarm
	for i, due := range []time.Time{time.Now().Add(time.Hour), time.Now().Truncate(time.Hour).Add(24 * time.Hour)} {
		alarms = append(alarms, queue.New())
		alarms[i].Set(due)
		queue.add(alarms[i])
		if at := alarms[i].slot; !strings.Contains(at.String(), " m=") || at.Sub(due).Abs() > time.Minute {
			t.Errorf("an alarm for %v is in the slot of %v", due, at)
		}
	}
	for _, own := range alarms {
		own.Stop()
	}
	if len(queue.slots) > 0 {
		t.Errorf("%d slots outlast their alarms", len(queue.slots))
	}
}
