package alarm

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOtherWorkDoesNotHoldTheGamesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue := Queue{ringing: true} // so that only this test rings
		alarms := make([]Alarm, 1000)
		for i := range alarms {
			alarms[i] = queue.New()
			alarms[i].Set(time.Now())
		}
		// Go lets a goroutine that computes keep the core for 10 to 20 ms, in which 1,500 snakes are due 150 to 300 ticks.
		for away, want := range []int{16, 216, 416} {
			time.Sleep(time.Duration(away) * 10 * time.Millisecond)
			queue.ringBatch()
			rung := 0
			for ; len(alarms[0].Rang()) > 0; alarms = alarms[1:] {
				rung++
			}
			if rung != want {
				t.Errorf("after %d ms of other work, %d alarms rang, want %d", away*10, rung, want)
			}
		}
	})
}

// A test cannot set the system's clock, but times with a monotonic reading are compared without it.
func TestEverySlotKeepsItsPlaceIfTheClockIsSet(t *testing.T) {
	var queue Queue
	var alarms []Alarm
	for i, due := range []time.Time{time.Now().Add(time.Hour), time.Now().Truncate(time.Hour).Add(24 * time.Hour)} {
		alarms = append(alarms, queue.New())
		alarms[i].Set(due)
		if at := alarms[i].slot; !strings.Contains(at.String(), " m=") || at.Sub(due).Abs() > time.Minute {
			t.Errorf("an alarm for %v is in the slot of %v", due, at)
		}
	}
	for i := range alarms {
		alarms[i].Stop()
	}
	if len(queue.slots) > 0 {
		t.Errorf("%d slots outlast their alarms", len(queue.slots))
	}
}
