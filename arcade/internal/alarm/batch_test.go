package alarm

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestOtherWorkDoesNotHoldTheGamesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := Queue{ringing: true} // so that only this test rings
		alarms := make([]Alarm, 1000)
		for i := range alarms {
			alarms[i] = New()
			queue.Set(alarms[i], time.Now())
		}
		// Go lets a goroutine that computes keep the core for 10 to 20 ms, in which 1,500 snakes are due 150 to 300 ticks.
		for away, want := range []int{16, 216, 416} {
			time.Sleep(time.Duration(away) * 10 * time.Millisecond)
			queue.ringBatch()
			rung := 0
			for ; len(alarms[0]) > 0; alarms = alarms[1:] {
				rung++
			}
			if rung != want {
				t.Errorf("after %d ms of other work, %d alarms rang, want %d", away*10, rung, want)
			}
		}
	})
}
