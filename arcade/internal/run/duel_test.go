package run_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/run"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

func (r rig) duel(player run.Player, room string) run.Seat {
	r.Helper()
	terms := r.terms("24", engine.Duel)
	terms.Room = room
	seat, err := r.Duel(player, terms)
	r.ok(err)
	return seat
}

// win lets each countdown or rest run out, and answers the hand.
func (r rig) win(seat game.Seat) {
	for !seat.Frame().Ended {
		r.Pass(time.Until(seat.Frame().Due))
		if view := seat.Frame().View.(twentyfour.DuelView); !view.Standing().Over {
			r.send(seat, game.Move, twentyfour.Solve(view.Hand)[0])
		}
	}
	r.Pass(0)
}

func TestPlayersAreMatchedInTheOrderTheyCameAndNeverWithThemselves(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		inRoom, first, second := r.duel(r.person("Cy"), "room"), r.duel(ada, ""), r.duel(ada, "")
		want(r, "waiting", r.Waiting("24"), 2)
		bob := r.duel(r.person("Bob"), "")
		if first.Frame().View == nil || second.Frame().View != nil || inRoom.Frame().View != nil || bob.Frame().Names[0] != "Ada" {
			t.Errorf("the frames are %+v, %+v and %+v", first.Frame(), second.Frame(), inRoom.Frame())
		}
		want(r, "the run of one who never played", second.Finish().Run.ID, "")
		want(r, "waiting afterwards", r.Waiting("24"), 0)
	})
}

func TestADuelIsRatedAndStoredForBothAndARematchNeedsBoth(t *testing.T) {
	withRig(t, func(r rig) {
		ada, bob := r.duel(r.person("Ada"), ""), r.duel(r.person("Bob"), "")
		if ada.Send(game.Input{Action: game.Rematch}) == nil {
			t.Error("a rematch was taken in mid-match")
		}
		r.win(bob)
		lost, won := ada.Frame().Result, bob.Frame().Result
		if lost.Outcome != game.Lost || won.Outcome != game.Won || won.Rating <= won.RatingBefore || won.Rating-won.RatingBefore != lost.RatingBefore-lost.Rating {
			t.Errorf("the results are %+v and %+v", lost, won)
		}
		want(r, "the loser's replay", r.replayed(lost.Run.ID), engine.Standing{Over: true})
		want(r, "the winner's replay", r.replayed(won.Run.ID), engine.Standing{Score: 5, Over: true})

		r.send(ada, game.Rematch, "")
		want(r, "the vote that the other sees", bob.Frame().OpponentRematch, game.Again)
		want(r, "ended after one vote", ada.Frame().Ended, true)
		r.send(bob, game.Rematch, "")
		want(r, "ended after both", ada.Frame().Ended, false)
	})
}

func TestLeavingForfeitsAndEndsAllHopeOfARematch(t *testing.T) {
	withRig(t, func(r rig) {
		ada, bob := r.duel(r.person("Ada"), ""), r.duel(r.person("Bob"), "")
		want(r, "the leaver", ada.Finish().Outcome, game.Lost)
		want(r, "the other", bob.Frame().Result.Outcome, game.Won)
		if err := bob.Send(game.Input{Action: game.Rematch}); err == nil || err.Error() != "Ada has left" {
			t.Errorf("asking for a rematch gave %v", err)
		}
	})
}

func TestAWatcherOfADuelGetsNobodysView(t *testing.T) {
	withRig(t, func(r rig) {
		_, bob := r.duel(r.person("Ada"), ""), r.duel(r.person("Bob"), "")
		public := bob.Public().Get()
		want(r, "the view's seat", public.View.(twentyfour.DuelView).Seat, engine.Nobody)
		want(r, "the frame's seat", public.Seat, 1)
	})
}

func TestABotPlaysADuelOutByItselfUnrated(t *testing.T) {
	withRig(t, func(r rig) {
		seat := r.duel(r.person("Ada"), "")
		r.send(seat, game.PlayBot, "")
		r.Pass(time.Hour)
		result := seat.Frame().Result
		if result == nil || result.Outcome != game.Lost || result.Run.Ranked || result.Note != "unrated: against a bot" {
			t.Errorf("the result is %+v", result)
		}
	})
}

func TestClosingCutsADuelShortWithNoForfeit(t *testing.T) {
	withRig(t, func(r rig) {
		ada, bob := r.duel(r.person("Ada"), ""), r.duel(r.person("Bob"), "")
		r.closeArcade()
		for _, seat := range []run.Seat{ada, bob} {
			if result := seat.Finish(); result.Outcome != game.Drawn || result.Rating != 0 || result.Run.ID == "" {
				t.Errorf("the result is %+v", result)
			}
		}
	})
}

func TestADuelsAnswerIsTimedByItsArrival(t *testing.T) {
	withRig(t, func(r rig) {
		_, bob := r.duel(r.person("Ada"), ""), r.duel(r.person("Bob"), "")
		r.Pass(time.Until(bob.Frame().Due))
		frame := bob.Frame()
		r.Pass(5 * time.Second)
		r.ok(bob.Send(game.Input{Text: twentyfour.Solve(frame.View.(twentyfour.DuelView).Hand)[0], At: frame.At.Add(time.Second)}))
		want(r, "the answer's time", bob.Frame().At.Sub(frame.At), time.Second)
	})
}

func TestARematchCountsTowardsTheLimitOnGames(t *testing.T) {
	withRig(t, func(r rig) {
		limited, err := players.Open(r.Context(), r.Store, players.Options{Log: log.New(io.Discard)})
		r.ok(err)
		defer limited.Close()
		ada := run.Player{Account: limited.Enter(r.Context(), "SHA256:ada")}
		seat := r.duel(ada, "")
		r.send(seat, game.PlayBot, "")
		r.Pass(time.Hour)
		for range 1000 {
			_ = ada.Account.AllowRun()
		}
		if err := seat.Send(game.Input{Action: game.Rematch}); err == nil || !strings.Contains(err.Error(), "in a minute") {
			t.Errorf("asking for a rematch gave %v", err)
		}
	})
}

func TestAPanicInSavingADuelStillGivesItsPlayerAResult(t *testing.T) {
	withRig(t, func(r rig) {
		broken, err := players.Open(r.Context(), r.Store, players.Options{OnSave: func(time.Duration, error) { panic("in a save") }})
		r.ok(err)
		defer broken.Close()
		seat := r.duel(run.Player{Account: broken.Enter(r.Context(), "SHA256:ada")}, "")
		r.send(seat, game.PlayBot, "")
		if result := seat.Finish(); result.Unsaved == "" || seat.Frame().Result == nil {
			t.Errorf("the result is %+v", result)
		}
	})
}
