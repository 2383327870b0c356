package tui

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/alarm"
)

func TestAStoppedTickEndsAtOnceAndDoesNotCountForTheSameTimeLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := timer{queue: new(alarm.Queue)}
		start := time.Now()
		midnight := start.Add(24 * time.Hour)
		stopped := clock.at(midnight)
		clock.stop()
		current := clock.at(midnight)
		if stopped() != nil || time.Since(start) != 0 {
			t.Errorf("a stopped tick sent a message, or waited for %v", time.Since(start))
		}
		if clock.at(midnight) != nil {
			t.Error("a tick that is on its way was sent again")
		}
		if msg := current().(tickMsg); !clock.fired(msg) || !time.Now().Equal(midnight) {
			t.Errorf("the tick for midnight did not count, or came after %v", time.Since(start))
		}
	})
}

func TestATickThatRangBeforeItWasStoppedDoesNotCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := timer{queue: new(alarm.Queue)}
		stale := clock.at(time.Now().Add(time.Second))().(tickMsg)
		current := clock.at(time.Now().Add(time.Second))
		if clock.fired(stale) || !clock.fired(current().(tickMsg)) {
			t.Error("the wrong tick counted")
		}
	})
}

func TestOneTickAfterAnotherLeavesNoGarbage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := timer{queue: new(alarm.Queue)}
		tick := func() { clock.fired(clock.at(time.Now().Add(time.Second))().(tickMsg)) }
		if allocations := testing.AllocsPerRun(100, tick); allocations != 0 {
			t.Errorf("a tick made %v allocations", allocations)
		}
	})
}
