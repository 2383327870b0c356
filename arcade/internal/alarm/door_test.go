package alarm_test

import (
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/alarm"
)

// rush is how long some newcomers take to pass a door on one core, beside games that tick every 5 ms for some time.
func rush(t *testing.T, newcomers int, games time.Duration, gone <-chan struct{}) (took time.Duration) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	synctest.Test(t, func(*testing.T) {
		var queue alarm.Queue
		queue.Set(alarm.New(), time.Now().Add(time.Hour)) // someone waits in the lobby
		for at := time.Duration(0); at < games; at += 5 * time.Millisecond {
			queue.Set(alarm.New(), time.Now().Add(at))
		}
		time.Sleep(time.Millisecond)
		door, start := alarm.NewDoor(&queue), time.Now()
		var passing sync.WaitGroup
		for range newcomers {
			passing.Go(func() { door.Pass(gone) })
		}
		passing.Wait()
		took = time.Since(start)
	})
	return took
}

func TestNewcomersWaitOnlyForGamesThatAreMoving(t *testing.T) {
	if took := rush(t, 500, 0, nil); took != 0 {
		t.Errorf("with no game moving, 500 took %v", took)
	}
	if took := rush(t, 1, time.Minute, nil); took != 4*time.Millisecond {
		t.Errorf("one took %v, want until the next tick", took)
	}
	if took := rush(t, 400, time.Minute, nil); took != 999*time.Millisecond {
		t.Errorf("400 took %v, want two to pass at each tick", took)
	}
}

func TestWhoeverHasGoneHoldsNobodyUp(t *testing.T) {
	gone := make(chan struct{})
	close(gone)
	if took := rush(t, 400, time.Minute, gone); took > 5*time.Millisecond {
		t.Errorf("400 who had gone took %v", took)
	}
}
