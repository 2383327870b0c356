package tui

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAStoppedTickEndsAtOnceAndDoesNotCountForTheSameTimeLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var clock timer
		start := time.Now()
		midnight := start.Add(24 * time.Hour)
		stopped := clock.at(midnight)
		clock.stop()
		current := clock.at(midnight)
		if msg := stopped().(tickMsg); clock.fired(msg) || time.Since(start) != 0 {
			t.Errorf("a stopped tick counted, or waited for %v", time.Since(start))
		}
		if clock.at(midnight) != nil {
			t.Error("a tick that is on its way was sent again")
		}
		if msg := current().(tickMsg); !clock.fired(msg) || !time.Now().Equal(midnight) {
			t.Errorf("the tick for midnight did not count, or came after %v", time.Since(start))
		}
	})
}

func TestOneTickAfterAnotherLeavesNoGarbage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var clock timer
		tick := func() { clock.fired(clock.at(time.Now().Add(time.Second))().(tickMsg)) }
		if allocations := testing.AllocsPerRun(100, tick); allocations != 0 {
			t.Errorf("a tick made %v allocations", allocations)
		}
	})
}
