package feed_test

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/arcade/internal/feed"
)

func TestAGapJoinsNoticesAndLosesNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		signal := feed.Signal{Gap: time.Second}
		woken := make(chan time.Time, 1000)
		start := time.Now()
		stop := signal.Listen(func() { woken <- time.Now() })
		for range 500 {
			signal.Notify()
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Hour)
		stop()
		signal.Notify()
		if len(woken) != 2 || !(<-woken).Equal(start) || (<-woken).Sub(start) != time.Second {
			t.Errorf("want one wake at once and one after the gap; %d are left", len(woken))
		}
	})
}

func TestASlowListenerGetsOnlyTheLatest(t *testing.T) {
	var value feed.Value[int]
	wakes, stop := feed.Wakes(&value.Signal)
	defer stop()
	for n := range 1000 {
		value.Set(n)
	}
	if len(wakes) != 1 || value.Get() != 999 {
		t.Errorf("%d wakes are waiting, and the value is %d", len(wakes), value.Get())
	}
}
