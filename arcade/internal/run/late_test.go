package run_test

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/run"
)

// savesLate finishes a seat while the database is broken, and checks that it hears of the save.
func (r rig) savesLate(player run.Player, seat game.Seat) (before, after game.Result) {
	r.Helper()
	mend := r.BreakDatabase()
	before = seat.Finish()
	want(r, "unsaved at first", before.Unsaved != "" && before.Run.ID == "", true)
	r.Pass(7 * time.Second)
	wakes, stop := feed.Wakes(seat.Changed())
	defer stop()
	mend()
	r.Pass(2 * time.Second)
	after = *seat.Frame().Result
	want(r, "wakes", len(wakes), 1)
	want(r, "why it is unsaved", after.Unsaved, "")
	want(r, "the run", after.Run.ID, r.stored(player)[0].ID)
	return before, after
}

func TestASoloSeatHearsOfALateSave(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		seat := r.solo(ada, "2048", "classic")
		for seat.Frame().Score == 0 {
			for _, way := range []string{"left", "down", "right", "up"} {
				_ = seat.Send(game.Input{Action: game.Move, Text: way, At: time.Now()}) // some ways are blocked
			}
		}
		_, result := r.savesLate(ada, seat)
		want(r, "first on the board", result.Run.Ranked && result.NewBest && result.Best.Rank == 1, true)
		want(r, "the run that Finish gives", seat.Finish().Run.ID, result.Run.ID)
	})
}
