package run_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
	"example.com/arcade/engine/twentyfour"
)

func hand(seat game.Seat) twentyfour.View { return seat.Frame().View.(twentyfour.View) }
func board(seat game.Seat) snake.View     { return seat.Frame().View.(snake.View) }

// tick does what a front does when the frame's Tick comes.
func (r rig) tick(seat game.Seat) {
	r.Helper()
	r.Pass(time.Until(seat.Frame().Tick))
	r.send(seat, game.Tick, "")
}

func TestARunWithNoFrontTimesOutAndSavesItself(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		ada.Front = game.Plain
		seat := r.solo(ada, "24", engine.Classic)
		r.send(seat, game.Move, twentyfour.Solve(hand(seat).Hand)[0])
		r.Pass(time.Until(seat.Frame().Due) - time.Millisecond)
		want(r, "lives just before the deadline", hand(seat).Lives, 3)
		r.Pass(25 * time.Millisecond)
		want(r, "lives just after the deadline", hand(seat).Lives, 2)

		r.Pass(5 * time.Minute)
		runs := r.stored(ada)
		if len(runs) != 1 || seat.Frame().Result == nil {
			t.Fatalf("the stored runs are %v, and the frame is %+v", runs, seat.Frame())
		}
		want(r, "the replay", r.replayed(runs[0].ID), engine.Standing{Score: 1, Over: true})
		want(r, "a move after the end", seat.Send(game.Input{Text: "1"}), engine.ErrOver)
	})
}

func TestAnAnswerIsTimedByItsArrival(t *testing.T) {
	withRig(t, func(r rig) {
		seat := r.solo(r.person("Ada"), "24", engine.Classic)
		r.Pass(3 * time.Second)
		arrived := time.Now()
		r.Pass(2 * time.Second)
		r.ok(seat.Send(game.Input{Text: twentyfour.Solve(hand(seat).Hand)[0], At: arrived}))
		want(r, "the run's time", seat.Finish().Run.Elapsed, 3*time.Second)
	})
}

func TestAnAnswerAtTheDeadlineCountsOnlyIfItArrivedBeforeIt(t *testing.T) {
	for offset, lives := range map[time.Duration]int{-time.Millisecond: 3, time.Millisecond: 2} {
		withRig(t, func(r rig) {
			seat := r.solo(r.person("Ada"), "24", engine.Classic)
			answer := game.Input{Text: twentyfour.Solve(hand(seat).Hand)[0], At: seat.Frame().Due.Add(offset)}
			r.Pass(time.Until(seat.Frame().Due) + 10*time.Millisecond)
			r.ok(seat.Send(answer))
			want(r, "lives", hand(seat).Lives, lives)
		})
	}
}

func TestALateAnswerThatIsRefusedStillShowsTheTimeout(t *testing.T) {
	withRig(t, func(r rig) {
		seat := r.solo(r.person("Ada"), "24", engine.Classic)
		r.Pass(time.Until(seat.Frame().Due))
		_ = seat.Send(game.Input{Text: "1+", At: time.Now()})
		want(r, "lives", hand(seat).Lives, 2)
	})
}

func TestInputThatDoesNothingWakesNoWatcher(t *testing.T) {
	withRig(t, func(r rig) {
		seat, wakes := r.solo(r.person("Ada"), "24", engine.Classic), 0
		defer seat.Public().Listen(func() { wakes++ })()
		if r.send(seat, game.Tick, ""); seat.Send(game.Input{Text: "1+", At: time.Now()}) == nil {
			t.Error("a malformed answer was taken")
		}
		want(r, "wakes", wakes, 0)
	})
}

func TestARunEndsWhenItsRecordingIsFull(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		ada.Front = game.JSON
		seat, moves := r.solo(ada, "24", "practice"), 0
		for ; !seat.Frame().Ended && moves < 20_000; moves++ {
			r.send(seat, game.Move, strings.Repeat("(", 10)+twentyfour.Solve(hand(seat).Hand)[0]+strings.Repeat("    )", 10))
		}
		want(r, "ended", seat.Frame().Ended, true)
		want(r, "the replay's score", r.replayed(seat.Finish().Run.ID).Score, moves)
	})
}

// A snake speeds up as it eats, so a ghost's clock and its count of moves drift apart.
func TestASnakesGhostKeepsToMovesOnScreenAndToItsClockInLineMode(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		ada.Front = game.Plain
		seat := r.solo(ada, "snake", "wrap")
		for range 150 {
			way, now := "", board(seat)
			if across := now.Heading == snake.Left; across && now.Body[0].X == now.Food.X {
				way = "w"
			} else if !across && now.Body[0].Y == now.Food.Y {
				way = "a"
			}
			r.send(seat, game.Move, way)
		}
		stored, err := r.Players.Run(r.Context(), seat.Finish().Run.ID)
		r.ok(err)
		for _, ada.Front = range []game.Front{game.FullScreen, game.Plain} {
			ghost, err := game.NewTape(r.games["snake"], stored)
			r.ok(err)
			seat, err := r.Solo(r.Context(), ada, r.terms("snake", "wrap"), ghost.Setup(), ghost)
			r.ok(err)
			for r.send(seat, game.Continue, ""); board(seat).Ticks < 140; {
				if ada.Front == game.Plain {
					r.send(seat, game.Move, "")
				} else {
					r.tick(seat)
				}
			}
			want(r, "the ghost is ahead", seat.Frame().Ghost.View.(snake.View).Ticks > 140, ada.Front == game.Plain)
			want(r, "the ghost is behind", seat.Frame().Ghost.View.(snake.View).Ticks < 140, false)
		}
	})
}

func TestTheClockWaitsWhileAScreenDwellsOnAMissAndHidesTheNextHand(t *testing.T) {
	withRig(t, func(r rig) {
		seat := r.solo(r.person("Ada"), "24", engine.Classic)
		missed := hand(seat).Hand
		r.send(seat, game.Move, "9+9+8+4")
		r.Pass(10 * time.Minute)
		r.send(seat, game.Move, "")
		want(r, "the phase", seat.Frame().Phase, game.Lingering)
		want(r, "lives", hand(seat).Lives, 2)
		want(r, "the hand that watchers see", seat.Public().Get().View.(twentyfour.View).Hand, missed)
		r.send(seat, game.Continue, "")
		want(r, "the next hand's time", time.Until(seat.Frame().Due), hand(seat).Limit)
	})
}

func TestARunIsSavedOnceWhoeverFinishesIt(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		seat := r.solo(ada, "guess", "marathon")
		r.send(seat, game.Move, "1234")
		var finishers sync.WaitGroup
		ids := make([]string, 8)
		for i := range ids {
			finishers.Go(func() { ids[i] = seat.Finish().Run.ID })
		}
		finishers.Wait()
		runs := r.stored(ada)
		want(r, "stored runs", len(runs), 1)
		for _, id := range ids {
			want(r, "the run that a finisher got", id, runs[0].ID)
		}
	})
}

func TestTurnsAreQueuedInTheRunAndTakenOneATick(t *testing.T) {
	withRig(t, func(r rig) {
		seat := r.solo(r.person("Ada"), "snake", "small")
		r.Pass(time.Minute)
		want(r, "the phase before any key", seat.Frame().Phase, game.Ready)
		for _, turn := range []string{"s", "d"} {
			r.send(seat, game.Move, turn)
		}
		for _, heading := range []snake.Direction{snake.Down, snake.Right, snake.Right} {
			r.tick(seat)
			want(r, "the heading", board(seat).Heading, heading)
		}
	})
}

func TestTicksNeitherHurryNorDriftNorRaceAfterAStall(t *testing.T) {
	withRig(t, func(r rig) {
		seat := r.solo(r.person("Ada"), "snake", "wrap")
		r.send(seat, game.Continue, "")
		period, first := board(seat).Tick, seat.Frame().Tick
		for range 5 {
			r.send(seat, game.Tick, "")
		}
		want(r, "moves after early ticks", board(seat).Ticks, 0)

		r.Pass(period + 20*time.Millisecond)
		r.send(seat, game.Tick, "")
		want(r, "the tick after a late one", seat.Frame().Tick.Sub(first), period)

		r.Pass(time.Minute)
		for range 5 {
			r.send(seat, game.Tick, "")
		}
		want(r, "moves after a stall", board(seat).Ticks, 2)
		want(r, "the tick after a stall", time.Until(seat.Frame().Tick), period)
	})
}

func TestTheSixthPauseUnranksARunUnlessItWasOnlyTheQuestionToQuit(t *testing.T) {
	for name, test := range map[string]struct {
		after  []game.Action
		ranked bool
	}{
		"five pauses":            {nil, true},
		"six":                    {[]game.Action{game.Pause}, false},
		"asked, and quit":        {[]game.Action{game.PauseToQuit}, true},
		"asked, and a stray key": {[]game.Action{game.PauseToQuit, game.Move}, true},
		"asked, and played on":   {[]game.Action{game.PauseToQuit, game.Continue}, false},
	} {
		withRig(t, func(r rig) {
			seat := r.solo(r.person("Ada"), "snake", "small")
			r.send(seat, game.Move, "w")
			r.tick(seat)
			for range 5 {
				r.send(seat, game.Pause, "")
				r.send(seat, game.Tick, "")
				r.send(seat, game.Continue, "")
				want(r, "the phase after a pause", seat.Frame().Phase, game.Resuming)
				r.tick(seat)
			}
			want(r, "moves made while pausing", board(seat).Ticks, 1)
			for _, action := range test.after {
				r.send(seat, action, "a")
			}
			want(r, name+": ranked", seat.Finish().Run.Ranked, test.ranked)
		})
	}
}

func TestADailyOutlivesTheConnectionThatClaimedIt(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		connection, hangUp := context.WithCancel(r.Context())
		seat, err := r.trySolo(connection, ada, "24", engine.Daily)
		r.ok(err)
		hangUp()
		ada.Account.Leave()

		r.Pass(5 * time.Second)
		r.send(seat, game.Move, twentyfour.Solve(hand(seat).Hand)[0])
		id, again := seat.Finish().Run.ID, r.person("Ada")
		today, err := again.Account.Dailies(r.Context())
		r.ok(err)
		if attempt := today.Attempts["24"]; attempt.ID != id || !attempt.Ranked {
			t.Errorf("the attempt is %+v, and the run was %q", attempt, id)
		}
		if _, err := r.trySolo(r.Context(), again, "24", engine.Daily); err == nil {
			t.Error("the daily had a second attempt")
		}
	})
}

func TestAnAttemptThatTheArcadeCutsShortIsGivenBack(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		seat := r.solo(ada, "guess", engine.Daily)
		r.closeArcade()
		want(r, "the note", seat.Finish().Note, "unranked: the arcade closed, so you get this attempt back")
		r.solo(ada, "guess", engine.Daily).Finish()
	})
}

func TestAnAttemptIsGivenBackIfItsPlayerLeftWhileItWasClaimed(t *testing.T) {
	withRig(t, func(r rig) {
		ada := r.person("Ada")
		connection, hangUp := context.WithCancel(r.Context())
		time.AfterFunc(50*time.Millisecond, hangUp)
		time.AfterFunc(150*time.Millisecond, r.HoldDatabase())
		if _, err := r.trySolo(connection, ada, "guess", engine.Daily); !errors.Is(err, context.Canceled) {
			t.Fatalf("the start gave %v", err)
		}
		r.solo(ada, "guess", engine.Daily).Finish()
	})
}

func TestACrowdThatBeganTogetherIsNotStoredTogether(t *testing.T) {
	withRig(t, func(r rig) {
		const crowd = 60
		began := time.Now()
		var accounts []*players.Account
		for i := range crowd {
			player := r.person(fmt.Sprint("player", i))
			player.CanReturn = true
			seat := r.solo(player, "2048", "classic")
			defer seat.Finish()
			r.Pass(0)
			r.send(seat, game.Move, "left")
			accounts = append(accounts, player.Account)
		}
		r.Pass(75 * time.Second)
		bySecond := map[time.Duration]int{}
		for _, account := range accounts {
			held, err := account.HeldRuns(r.Context())
			r.ok(err)
			after := held[0].At.Sub(began).Truncate(time.Second)
			if bySecond[after]++; after < 45*time.Second || bySecond[after] > crowd/3 {
				r.Fatalf("%d of %d runs were last stored after %v", bySecond[after], crowd, after)
			}
		}
	})
}
