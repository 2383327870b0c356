package service_test

import (
	"testing"
	"time"
)

func TestScrapesShareAFailureToCount(t *testing.T) {
	withRig(t, func(r rig) {
		fails := func() bool {
			_, err := r.Service.Stats()
			return err != nil
		}
		r.SQL(`ALTER TABLE runs RENAME TO away`)
		first := fails()
		r.SQL(`ALTER TABLE away RENAME TO runs`)
		second := fails()
		r.Pass(time.Minute)
		if later := fails(); !first || !second || later {
			t.Errorf("it failed: at first %v, at once again %v, a minute later %v", first, second, later)
		}
	})
}
