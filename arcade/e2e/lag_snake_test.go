package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

// farPlayer is a new one, a round trip away.
func (v *venue) farPlayer(name string, roundTrip time.Duration) (*arcadetest.Client, *arcadetest.Link) {
	v.Helper()
	link := &arcadetest.Link{RoundTrip: roundTrip}
	client := v.ConnectOver(link, arcadetest.NewKey(v))
	client.Output("name " + name)
	return client, link
}

// settle gives the arcade time to measure the round trip.
func (s seated) settle() seated {
	s.v.Pass(4 * time.Second)
	return s
}

// cell is where a board of 20×20 has a cell, in a window of 80×24.
func cell(x, y int) spot { return spot{20 + 2*x, 2 + y} }

// reach waits until the player sees the head on a cell.
func (s seated) reach(at spot) seated {
	s.v.Helper()
	for range 5000 {
		if s.piece(at) == "head" {
			return s
		}
		s.v.Pass(2 * time.Millisecond)
	}
	s.v.Fatalf("the head never came to %v:\n%s", at, s.Text())
	return s
}

// lastPath is the cells that the head went through in a player's latest run.
func (v *venue) lastPath(client *arcadetest.Client) (path []snake.Point, last snake.View) {
	v.Helper()
	stored, err := v.Players.Run(v.Context(), v.list(client, "history")[0].Text("run"))
	v.must(err)
	var recording engine.Recording
	v.must(recording.UnmarshalBinary(stored.Recording))
	game, err := snake.Rules().New(recording.Setup)
	v.must(err)
	for move := range recording.Moves.All() {
		v.must(game.Apply(move))
		last = game.View().(snake.View)
		path = append(path, last.Body[0])
	}
	if last.Score != stored.Score || recording.Setup.Version != 1 {
		v.Errorf("a score of %d replays to %d, under version %d", stored.Score, last.Score, recording.Setup.Version)
	}
	return path, last
}

func corners(path []snake.Point) string {
	var found []string
	for i := 1; i+1 < len(path); i++ {
		if path[i-1].X != path[i+1].X && path[i-1].Y != path[i+1].Y {
			found = append(found, fmt.Sprint(path[i].X, ",", path[i].Y))
		}
	}
	return strings.Join(found, " ")
}

func TestATurnCountsForTheMoveThatThePlayerSaw(t *testing.T) {
	for _, c := range []struct {
		roundTrip    time.Duration
		speed        int
		lag, corners string
	}{
		{0, 14, "on", "7,10 7,3"},
		{80 * time.Millisecond, 14, "on", "7,10 7,3"},
		{300 * time.Millisecond, 6, "on", "7,10 7,3"},
		{300 * time.Millisecond, 14, "on", "7,10 7,3"},
		{200 * time.Millisecond, 14, "off", "5,10 5,1"},
		// Only 350 ms are made up for.
		{450 * time.Millisecond, 14, "on", "6,10 6,2"},
	} {
		atVenue(t, func(v *venue) {
			ada, _ := v.farPlayer("ada", c.roundTrip)
			ada.Output("settings lag " + c.lag)
			game := v.sit(ada, fmt.Sprint("snake --mode wrap --seed 1 --speed ", c.speed)).settle()
			var column int
			_, _ = fmt.Sscan(strings.Split(c.corners, ",")[0], &column)
			game.press("a").reach(cell(7, 10)).press("w").reach(cell(column, 3)).press("d")
			v.Pass(time.Second)
			game.press(arcadetest.CtrlC).Wait()
			if path, _ := v.lastPath(ada); corners(path) != c.corners {
				v.Errorf("%+v: the snake turned at %s", c, corners(path))
			}
		})
	}
}

func TestQuickDoubleTurnsKeepTheirSpacing(t *testing.T) {
	for gap, want := range map[time.Duration]string{0: "7,10 7,9", 110 * time.Millisecond: "7,10 7,9", 210 * time.Millisecond: "7,10 7,8"} {
		atVenue(t, func(v *venue) {
			ada, _ := v.farPlayer("ada", 300*time.Millisecond)
			game := v.sit(ada, steadySnake+" --seed 1").settle().press("a").reach(cell(7, 10)).press("w")
			v.Pass(gap)
			game.press("d")
			v.Pass(time.Second)
			game.press(arcadetest.CtrlC).Wait()
			if path, _ := v.lastPath(ada); corners(path) != want {
				v.Errorf("turns %v apart were made at %s, want %s", gap, corners(path), want)
			}
		})
	}
}

func TestTheRoundTripIsShownAndPastTheAllowanceExplained(t *testing.T) {
	atVenue(t, func(v *venue) {
		v.sit(v.player("near"), "snake").settle().hides(" ms")
		far, _ := v.farPlayer("far", 180*time.Millisecond)
		v.sit(far, "guess").settle().shows("far · 180 ms")
		v.sitAt(arcadetest.Terminal{Width: 40, Height: 20}, far, "24").settle().shows("180 ms")
		farther, _ := v.farPlayer("farther", 500*time.Millisecond)
		v.sit(farther, "snake").settle().shows("Slow link (500 ms): keys land late")
		lines := farther.Lines("guess --plain")
		lines.WaitFor("Slow link (500 ms)")
	})
}

func TestALateTurnIsDrawnWithItsCorner(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, _ := v.farPlayer("ada", 320*time.Millisecond)
		game := v.sit(ada, steadySnake+" --seed 1").settle().press("a").reach(cell(7, 10)).press("w").reach(cell(7, 7))
		for y, want := range map[int]string{10: "shadow", 9: "shadow", 8: "body"} {
			if game.piece(cell(7, y)) != want {
				v.Errorf("row %d lacks %s:\n%s", y, want, game.Text())
			}
		}
		game.reach(cell(7, 6)).shows("░").reach(cell(7, 5)).hides("░")
	})
}

// foodAhead is a seed whose first food lies straight ahead of the start, and that food's column.
func foodAhead() (seed uint64, column int) {
	for ; ; seed++ {
		game, _ := snake.Rules().New(engine.Setup{Game: "snake", Mode: engine.Classic, Version: 1, Seed: engine.NumberedSeed(seed)})
		if food := game.View().(snake.View).Food; food.Y == 10 && food.X > 2 && food.X < 7 {
			return seed, int(food.X)
		}
	}
}

func TestAPointIsShownOnlyOnceItIsFinal(t *testing.T) {
	seed, column := foodAhead()
	for _, swerves := range []bool{true, false} {
		atVenue(t, func(v *venue) {
			ada, _ := v.farPlayer("ada", 300*time.Millisecond)
			// In ASCII the score is a plain number.
			ada.Output("settings theme ascii")
			game := v.sit(ada, fmt.Sprint("snake --speed 10 --seed ", seed)).settle().press("a")
			game.reach(cell(column+1, 10))
			want := "0 1"
			if swerves {
				game.press("w")
				want = "0"
			}
			shown := "0"
			for range 350 {
				v.Pass(2 * time.Millisecond)
				if score := game.find(`SCORE.*\n.*\n +(\d+) `); !strings.HasSuffix(shown, score) {
					shown += " " + score
				}
			}
			if shown != want {
				v.Errorf("the score went %s, want %s", shown, want)
			}
		})
	}
}

func TestACrashIsFinalOnlyIfNoTurnWasOnItsWay(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, _ := v.farPlayer("ada", 300*time.Millisecond)
		game := v.sit(ada, "snake --speed 14 --seed 1").settle().press("a").reach(cell(0, 10))
		watcher := v.sit(v.player("bob"), "watch ada")
		game.press("w").reach(cell(0, 0))
		if strings.Contains(game.Raw(), "xx") || strings.Contains(watcher.Raw(), "xx") {
			v.Error("a crash was shown, and taken back")
		}
		// This one is pressed a tick too late.
		v.Pass(110 * time.Millisecond)
		game.press("d")
		v.Pass(700 * time.Millisecond)
		game.shows("You hit the wall.")
		if path, last := v.lastPath(ada); corners(path) != "0,10" || last.End != snake.HitWall {
			v.Errorf("the run turned at %s and ended by %q", corners(path), last.End)
		}
	})
}

func TestWatchersSeeEveryFinalMoveAndNoOther(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, _ := v.farPlayer("ada", 300*time.Millisecond)
		game := v.sit(ada, steadySnake+" --seed 1").settle()
		watcher := v.player("bob").Lines("watch ada --json")
		watcher.Await("board")
		game.press("a").reach(cell(7, 10)).press("w").reach(cell(7, 1))
		var heads []string
		for range 6 {
			heads = append(heads, fmt.Sprint(watcher.Await("board")["snake"].([]any)[0]))
		}
		if got := strings.Join(heads, ""); got != "[9 10][8 10][7 10][7 9][7 8][7 7]" {
			v.Errorf("the watcher saw %s", got)
		}
	})
}

func TestAStallPausesTheSnakeWhereItWasLastSeen(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, link := v.farPlayer("ada", 100*time.Millisecond)
		game := v.sit(ada, "snake").settle().press("a").reach(cell(3, 10))
		link.Stall()
		v.Pass(time.Second)
		game.press("w", "d", "p")
		v.Pass(2 * time.Second)
		link.Flow()
		v.Pass(5 * time.Second)
		game.shows("Paused", "Your connection stalled", "4 pauses left").press("p")
		v.Pass(200 * time.Millisecond)
		if head := game.shows("Ready in 3").head(); head.y != cell(0, 10).y || head.x < cell(3, 10).x || head.x == cell(10, 10).x {
			v.Errorf("the run went on from %v", head)
		}
		game.reach(cell(0, 10))
		v.Pass(time.Second)
		if path, last := v.lastPath(ada); corners(path) != "" || last.End != snake.HitWall {
			v.Errorf("the keys that were pressed blind turned the snake at %s", corners(path))
		}
	})
}

func TestStallingToDodgeACrashIsWorthNoMoreThanAPause(t *testing.T) {
	for _, playsOn := range []bool{false, true} {
		atVenue(t, func(v *venue) {
			ada, link := v.farPlayer("ada", 0)
			game := v.sit(ada, "snake")
			game.eat(1)
			for range 6 {
				link.Stall()
				v.Pass(5 * time.Second)
				link.Flow()
				v.Pass(100 * time.Millisecond)
				if game.shows("Paused"); !strings.Contains(game.Text(), "sixth pause") {
					game.press("p")
					v.Pass(1400 * time.Millisecond)
				}
			}
			// A steering key is not enough to give the rank up.
			if game.shows("Playing on makes this a sixth pause").press("w").shows("Paused"); playsOn {
				game.press("p")
			}
			game.press(arcadetest.CtrlC).Wait()
			v.has(v.list(ada, "history")[0], fmt.Sprint("ranked=", !playsOn))
		})
	}
}

func TestAFarSnakeWaitsInFrontOfACrashInADuel(t *testing.T) {
	for roundTrip, survives := range map[time.Duration]bool{230 * time.Millisecond: true, 340 * time.Millisecond: true, 600 * time.Millisecond: false} {
		atVenue(t, func(v *venue) {
			ada, _ := v.farPlayer("ada", roundTrip)
			far := ada.Lines("duel snake --json")
			v.Pass(time.Second)
			near := v.player("bob").Lines("duel snake --json")
			go func() {
				// The near snake circles, out of the way.
				for i := range 14 {
					time.Sleep(360 * time.Millisecond)
					if i >= 8 {
						near.Send([]string{"s", "d", "w", "a"}[i%4])
					}
				}
			}()
			for head := ""; head != "[19 6]"; {
				head = fmt.Sprint(far.Await("board")["snake"].([]any)[0])
			}
			far.Send("up")
			event := far.Next()
			for event.Name() == "board" && fmt.Sprint(event["snake"].([]any)[0]) == "[19 6]" {
				event = far.Next()
			}
			if survived := event.Name() == "board" && fmt.Sprint(event["snake"].([]any)[0]) == "[19 5]"; survived != survives {
				v.Errorf("%v away, the turn at the wall led to %v", roundTrip, event)
			}
			far.Send("quit")
			run := far.Await("over").Text("run")
			if replay := ada.Output("replay --json " + run); strings.Contains(replay, `"snake":[[19,5]`) != survives {
				v.Errorf("%v away, the replay differs:\n%s", roundTrip, replay)
			}
		})
	}
}

func TestNoStallOfASecondKillsWhateverItsTimingAndWhoeverWatches(t *testing.T) {
	for start := 900 * time.Millisecond; start < 1700*time.Millisecond; start += 70 * time.Millisecond {
		for _, watched := range []bool{false, true} {
			atVenue(t, func(v *venue) {
				ada, link := v.farPlayer("ada", 100*time.Millisecond)
				game := v.sit(ada, "snake --seed 1").settle()
				if watched {
					v.sit(v.player("bob"), "watch ada")
				}
				// The wall is 1.87 s away.
				game.press("w")
				v.Pass(start)
				link.Stall()
				v.Pass(time.Second)
				link.Flow()
				v.Pass(2 * time.Second)
				game.shows("Your connection stalled")
			})
		}
	}
}

func TestAShortHiccupDoesNotLoseTheTurnAtTheWallWhoeverWatches(t *testing.T) {
	for phase := range 10 {
		atVenue(t, func(v *venue) {
			ada, link := v.farPlayer("ada", 200*time.Millisecond)
			game := v.sit(ada, "snake --seed 1").settle()
			if phase%2 == 1 {
				v.sit(v.player("bob"), "watch ada")
			}
			game.press("x")
			v.Pass(time.Duration(phase) * 50 * time.Millisecond)
			game.press("w").reach(cell(10, 0))
			v.Pass(140 * time.Millisecond)
			game.press("d")
			v.Pass(90 * time.Millisecond)
			link.Stall()
			v.Pass(130 * time.Millisecond)
			link.Flow()
			game.reach(cell(15, 0))
		})
	}
}
