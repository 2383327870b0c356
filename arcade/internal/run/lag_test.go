package run_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/lag"
	"example.com/arcade/arcade/internal/run"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
	"example.com/arcade/engine/twentyfour"
)

// answering is a player whose keys arrive at once, and whose client takes its time over pings.
func (r rig) answering(name string, after func() time.Duration) run.Player {
	var choosing sync.Mutex
	player, ping := r.person(name), func() error {
		choosing.Lock()
		delay := after()
		choosing.Unlock()
		time.Sleep(delay)
		return nil
	}
	player.CanReturn, player.Lag = true, lag.NewMeter(ping, ping)
	player.Lag.Sample(time.Now(), time.Second)
	r.Pass(15 * time.Second)
	return player
}

func always(delay time.Duration) func() time.Duration { return func() time.Duration { return delay } }

// tickFor is a front's part in a game that moves by ticks.
func (r rig) tickFor(seat game.Seat, span time.Duration) {
	end := time.Now().Add(span)
	for tick := seat.Frame().Tick; !tick.IsZero() && !tick.After(end); tick = seat.Frame().Tick {
		r.Pass(time.Until(tick))
		_ = seat.Send(game.Input{Action: game.Tick, At: time.Now()})
	}
	r.Pass(time.Until(end))
}

func TestAServerThatIsBehindPingsHalfAsOften(t *testing.T) {
	for late, pingsWanted := range map[time.Duration]int32{0: 20, 10 * time.Millisecond: 20, 30 * time.Millisecond: 10} {
		withRig(t, func(r rig) {
			var pings atomic.Int32
			seat := r.solo(r.answering("Ada", func() time.Duration { pings.Add(1); return time.Millisecond }), "snake", "wrap")
			defer seat.Finish()
			r.send(seat, game.Move, "w")
			r.Pass(10 * time.Millisecond)
			pings.Store(0)
			for range 60 {
				r.Pass(time.Until(seat.Frame().Tick) + late)
				r.send(seat, game.Tick, "")
			}
			r.Pass(10 * time.Millisecond)
			want(r, "pings in 60 ticks that were late by "+late.String(), pings.Load(), pingsWanted)
		})
	}
}

func TestDelayedRepliesGainNoMoreThanTheMostAllowance(t *testing.T) {
	withRig(t, func(r rig) {
		seat := r.solo(r.answering("Eve", always(900*time.Millisecond)), "24", engine.Classic)
		r.Pass(15*time.Second + 349*time.Millisecond)
		r.send(seat, game.Move, twentyfour.Solve(seat.Frame().View.(twentyfour.View).Hand)[0])
		want(r, "lives after an answer within the allowance", seat.Frame().View.(twentyfour.View).Lives, 3)
		r.Pass(15*time.Second + 350*time.Millisecond)
		r.send(seat, game.Move, twentyfour.Solve(seat.Frame().View.(twentyfour.View).Hand)[0])
		want(r, "lives after one past it", seat.Frame().View.(twentyfour.View).Lives, 2)
		seat.Finish()
	})
	withRig(t, func(r rig) {
		slow := always(900 * time.Millisecond)
		want(r, "a turn within the allowance", r.turnAfterTheCrash("Mal", slow, 340*time.Millisecond), "plays on")
		want(r, "one past it", r.turnAfterTheCrash("Eve", slow, 360*time.Millisecond), "paused")
	})
}

// turnAfterTheCrash lets a snake run into the wall, and says what comes of a turn that arrives some time later.
func (r rig) turnAfterTheCrash(name string, answers func() time.Duration, late time.Duration) string {
	seat := r.solo(r.answering(name, answers), "snake", engine.Classic)
	defer seat.Finish()
	r.send(seat, game.Move, "w")
	r.tickFor(seat, 11*170*time.Millisecond+late)
	_ = seat.Send(game.Input{Action: game.Move, Text: "d", At: time.Now()})
	switch r.tickFor(seat, time.Second); {
	case seat.Frame().Ended:
		return "crashed"
	case seat.Frame().Phase == game.Paused:
		return "paused"
	}
	return "plays on"
}

func TestATurnThatAHiccupHeldUpIsNotTooLate(t *testing.T) {
	for hiccup, outcome := range map[time.Duration]string{0: "crashed", 300 * time.Millisecond: "plays on", 360 * time.Millisecond: "paused"} {
		withRig(t, func(r rig) {
			crash := time.Now().Add(15*time.Second + 11*170*time.Millisecond)
			answers := func() time.Duration {
				if since := time.Since(crash); 0 <= since && since < hiccup {
					return hiccup - since + 50*time.Millisecond
				}
				return 50 * time.Millisecond
			}
			want(r, "after a hiccup of "+hiccup.String(), r.turnAfterTheCrash("Ada", answers, max(hiccup, 100*time.Millisecond)), outcome)
		})
	}
}

func TestNoClockCountsAFreezeOfTheServer(t *testing.T) {
	withRig(t, func(r rig) {
		alone, duel := r.solo(r.person("Ada"), "24", engine.Classic), r.duel(r.person("Bob"), "")
		other := r.duel(r.person("Cy"), "")
		r.Pass(4 * time.Second)
		dues := []time.Time{alone.Frame().Due, duel.Frame().Due}
		r.Freeze(900 * time.Millisecond)
		r.Pass(time.Second)
		// The first heartbeat that is missed cannot be told from one on time.
		want(r, "added to the hand", alone.Frame().Due.Sub(dues[0]), 800*time.Millisecond)
		want(r, "added to the duel's", duel.Frame().Due.Sub(dues[1]), 800*time.Millisecond)
		alone.Finish()
		other.Finish()
	})
}

func TestWhateverTheLinkDoesOnlyFinalMovesAreScoredWatchedAndStored(t *testing.T) {
	for seed := range uint64(30) {
		withRig(t, func(r rig) {
			chance, link := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
			player := r.answering("Ada", func() time.Duration {
				if link.IntN(40) == 0 {
					return 2 * time.Second
				}
				return time.Duration(seed*15+link.Uint64N(60)) * time.Millisecond
			})
			seat := r.solo(player, "snake", "small")
			heads, score := map[int]snake.Point{}, 0
			defer seat.Public().Listen(func() {
				view := seat.Public().Get().View.(snake.View)
				heads[view.Ticks] = view.Body[0]
			})()
			for n := 0; n < 300 && !seat.Frame().Ended; n++ {
				_ = seat.Send(game.Input{Action: game.Move, Text: string("wasd"[chance.IntN(4)]), At: time.Now()})
				r.tickFor(seat, time.Duration(chance.IntN(400))*time.Millisecond)
				if seat.Frame().Score < score {
					t.Fatalf("seed %d: a point was taken back", seed)
				}
				score = seat.Frame().Score
			}
			tape, err := game.NewTape(r.games["snake"], seat.Finish().Run)
			r.ok(err)
			for tape.Step() {
				view := tape.View().(snake.View)
				if seen, watched := heads[view.Ticks]; watched && seen != view.Body[0] {
					t.Fatalf("seed %d: watchers saw the head at %v on tick %d, and the recording has %v", seed, seen, view.Ticks, view.Body[0])
				}
				delete(heads, view.Ticks)
			}
			if delete(heads, 0); len(heads) > 0 || tape.View().Standing().Score != tape.Run.Score || tape.Run.Score < score {
				t.Fatalf("seed %d: watchers saw %v past the end; the score was %d, then %d", seed, heads, score, tape.Run.Score)
			}
		})
	}
}

func TestAFarSnakeWaitsInFrontOfACrashInTheArena(t *testing.T) {
	// A bot or a shield may get in the way of any one crash, so there are several.
	for roundTrip, waits := range map[time.Duration]bool{0: false, 300 * time.Millisecond: true} {
		withRig(t, func(r rig) {
			waited := false
			for name := range strings.FieldsSeq("Ada Bob Cyd Dot Eve Fay Gus Hal Ivy Joe Kim Lou Max Ned Oli Pam") {
				seat := r.Arena(r.answering(name, always(roundTrip)), r.terms("snake", engine.Arena))
				var head snake.Point
				shielded := false
				for r.Pass(time.Second); ; r.Pass(snake.ArenaTick) {
					view := seat.Frame().View.(snake.ArenaView)
					body := view.Snakes[view.Seat].Body
					if body == nil {
						break
					}
					waited, head = waited || body[0] == head && !shielded, body[0]
					shielded = slices.ContainsFunc(view.Snakes, func(s snake.ArenaSnake) bool { return s.SafeFor > 0 })
				}
				stored := seat.Finish().Run
				want(r, "the replay", r.replayed(stored.ID), engine.Standing{Score: stored.Score, Over: true})
			}
			want(r, "waited, "+roundTrip.String()+" away", waited, waits)
		})
	}
}
