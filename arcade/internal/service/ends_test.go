package service_test

import (
	"slices"
	"testing"
	"time"
)

func TestLatestEndsAreMyOwnSoloRunsOfOneGameOldestFirst(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.named("Ada")
		scores := func(name string) (scores []int) {
			def, err := r.Service.Game(name)
			r.ok(err)
			ends, err := ada.LatestEnds(def)
			r.ok(err)
			for _, end := range ends {
				scores = append(scores, end.Standing().Score)
			}
			return scores
		}
		var want []int
		for n := range 53 {
			r.score(ada, "", 1+n%3).Finish()
			want = append(want, 1+n%3)
			r.Pass(time.Second)
		}
		r.score(r.named("Bob"), "", 4).Finish()
		if got := scores("24"); !slices.Equal(got, want[3:]) {
			t.Errorf("the scores are %v, want %v", got, want[3:])
		}
		r.SQL(`UPDATE runs SET mode = 'duel' WHERE score = 1`)
		r.SQL(`UPDATE runs SET mode = 'arena' WHERE score = 2`)
		if got := scores("24"); !slices.Equal(got, slices.Repeat([]int{3}, 17)) {
			t.Errorf("without duels and arena lives the scores are %v", got)
		}
		if got := scores("guess"); got != nil {
			t.Errorf("a game that was never played has the scores %v", got)
		}
	})
}
