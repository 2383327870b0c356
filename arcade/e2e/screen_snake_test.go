package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/snake"
)

const steadySnake = "snake --mode wrap --speed 10"

func TestSnakeIsPlayedToItsEndAndRankedAfterARestart(t *testing.T) {
	atVenue(t, func(v *venue) {
		key := arcadetest.NewKey(v)
		game := v.sit(v.Connect(key), "").press("1").shows("Snake · classic", "Steer to start")
		game.eat(2)
		v.Pass(10 * time.Second)
		game.shows("You hit the wall.", "Your first score", "Rank #1 of 1", "Type a name")
		game.press("guest-x", arcadetest.Enter).shows("guest", "New name:")
		game.press("\x15", "ａｄａ", arcadetest.Enter).shows("ada (you)", "ssh -t arcade.test challenge ", "Enter play again")
		game.press(arcadetest.Enter).shows("Steer to start", "YOUR BEST").eat(1)
		v.Pass(10 * time.Second)
		game.hides("Type a name").find(`(?i)(personal best)`)

		v.Restart()
		v.sit(v.Connect(key), "").press("b").shows("Leaderboards").find(`1  ada \(you\) +([2-9]) `)
	})
}

func TestSnakeKeepsItsPaceWithOneWriteAFrame(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), steadySnake+" --seed 1")
		start := game.head()
		v.Pass(time.Minute)
		if game.head() != start {
			t.Fatal("the snake moved before the first key")
		}
		game.press("A")
		writes := game.Writes()
		for range 7 {
			v.Pass(100 * time.Millisecond)
		}
		if got := game.head(); got != (spot{start.x - 2*7, start.y}) || game.Writes() != writes+7 {
			t.Errorf("after 7 ticks the head went from %v to %v in %d writes", start, got, game.Writes()-writes)
		}
	})
}

func TestStepsLeaveWhatAWholeRedrawWould(t *testing.T) {
	for _, terminal := range []arcadetest.Terminal{{}, {Width: 101, Height: 33}, {Term: "xterm"}, {Term: "vt100"}, phone, {Width: 200, Height: 55}} {
		atVenue(t, func(v *venue) {
			game := v.sitAt(terminal, v.player("ada"), steadySnake+" --seed 3")
			for turn := range 24 {
				if turn == 8 {
					v.admin().Output("admin announce " + strings.Repeat("Over the field. ", 12))
				}
				game.press([]string{"a", "w", "d", "w"}[turn%4])
				v.Pass(time.Duration(turn+1) * 100 * time.Millisecond)
				if stepped := game.looks(); game.press(arcadetest.CtrlL).looks() != stepped {
					t.Fatalf("the steps left\n%s\nand a redraw\n%s", stepped, game.looks())
				}
			}
			game.shows("p pause").hides("Over the field")
		})
	}
}

func TestAWatchersStepsLeaveWhatAWholeRedrawWould(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob, cy := v.player("ada"), v.player("bob"), v.player("cy")
		game := v.sit(ada, steadySnake+" --seed 3").press("a")
		watcher := v.sit(bob, "watch ada")
		changes := map[int]func(){
			5:  func() { ada.Output("name adele"); game.stepToFood("ada") },
			10: func() { v.invites(cy, "bob 24") },
			12: func() { cy.Output("name cyrus"); game.stepToFood("ada") },
			15: func() { watcher.shows("Watching adele", "cyrus invites you").press("n") },
			20: func() { bob.Output("settings theme ascii"); game.stepToFood("ada") },
			25: func() { watcher.Resize(101, 33); v.Pass(100 * time.Millisecond) },
			30: func() { game.press("p") },
		}
		for step := range 60 {
			if change := changes[step]; change != nil {
				change()
			} else {
				game.stepToFood("ada")
			}
			v.Pass(0)
			if stepped := watcher.looks(); watcher.press(arcadetest.CtrlL).looks() != stepped {
				t.Fatalf("step %d left\n%s\nand a redraw\n%s", step, stepped, watcher.looks())
			}
		}
		if v.scene("ada").Score < 2 {
			t.Errorf("the snake ate too little to tell:\n%s", watcher.Text())
		}
	})
}

func TestAWatcherShowsAtOnceAndThenCostsNoWholeFrames(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), steadySnake+" --seed 3").press("a")
		v.Pass(200 * time.Millisecond)
		watcher := v.sit(v.player("bob"), "watch ada")
		game.shows("1 watching")
		v.Pass(200 * time.Millisecond)
		start, drawn := watcher.head(), v.drawnForOthers.Load()
		v.Pass(300 * time.Millisecond)
		if head := watcher.head(); head != (spot{start.x - 2*3, start.y}) || drawn == 0 || v.drawnForOthers.Load() != drawn {
			t.Errorf("the head went from %v to %v in %d whole frames:\n%s", start, head, v.drawnForOthers.Load()-drawn, watcher.Text())
		}
	})
}

func TestAPauseHidesTheBoardAndLeavesNoTickBehind(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "snake --mode wrap --speed 1 --seed 1").press("a")
		start := game.head()
		// The tick that is on its way at the pause must not start a second chain of ticks.
		if game.press("p").shows("Paused"); game.sees("head") || game.sees("food") {
			t.Errorf("the board shows:\n%s", game.Text())
		}
		game.press("x", "p").shows("Ready in 3")
		v.Pass(1500*time.Millisecond + 4*time.Second)
		if got := game.head(); got.x != start.x-2*4 {
			t.Errorf("the head went from %v to %v in four ticks", start, got)
		}
	})
}

func TestTheSixthPauseUnranksButAskingToQuitDoesNot(t *testing.T) {
	for pauses, want := range map[int]string{5: "Your first score", 6: "paused more than five times"} {
		atVenue(t, func(v *venue) {
			game := v.sit(v.player("ada"), "snake --mode wrap")
			game.eat(1)
			for n := 1; n <= pauses; n++ {
				if game.press("x", "p"); n == 5 {
					game.shows("One more pause")
				}
				game.press("x", "p") // with no key between them, presses this quick are one that is held
			}
			game.press("q").shows("End this run?").press("y").shows("You ended the run.", want)
		})
	}
}

func TestAStrayQuitKeyCannotUnrankARunUnannounced(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "snake --mode wrap")
		game.eat(1)
		game.press(strings.Split(strings.Repeat("xp", 10), "")...)
		game.press("q", arcadetest.Up, arcadetest.Left).shows("Playing on makes this a sixth")
		game.press("q", "y").shows("Your first score")
	})
}

func TestAWindowTooSmallForAnyGameCostsNoDailyAndNoDuel(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		for _, command := range []string{"daily snake", "duel snake"} {
			if status := v.sitAt(arcadetest.Terminal{Width: 60, Height: 15}, ada, command).shows("needs a window").Wait(); status != 1 {
				t.Errorf("%s exited with %d", command, status)
			}
		}
		waiting := v.sit(ada, "duel snake").shows("Waiting")
		waiting.Resize(60, 15)
		v.Pass(time.Second)
		waiting.shows("too small")
		v.sit(v.player("bob"), "duel snake").shows("Waiting")
		v.sit(ada, "daily snake").shows("Steer to start")
	})
}

func TestQuickTurnsAreQueuedAndASplitArrowIsOneKey(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), steadySnake+" --seed 1")
		start := game.head()
		game.press("\x1bOA" + arcadetest.Right)
		v.Pass(200 * time.Millisecond)
		if got := game.head(); got != (spot{start.x + 2, start.y - 1}) {
			t.Fatalf("up and right took the head from %v to %v", start, got)
		}
		// Read as letters, the A of this up arrow would be "left".
		game.Press("\x1b")
		v.Pass(100 * time.Millisecond)
		game.press("[", "A").hides("End this run?").hides("Paused")
		v.Pass(200 * time.Millisecond)
		if got := game.head(); got != (spot{start.x + 4, start.y - 3}) {
			t.Errorf("a split up arrow took the head from %v to %v", start, got)
		}
	})
}

func TestKeysStillPressedAtADeathDoNotDismissTheResult(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "snake --speed 10").press("w")
		v.Pass(1100 * time.Millisecond)
		game.shows("xx", "You hit the wall.")
		for range 20 {
			game.press("q", "r", "b", " ", "w")
			v.Pass(200 * time.Millisecond)
		}
		game.shows("You hit the wall.", "you chose the speed").hides("Enter play again")
		v.Pass(time.Second)
		game.shows("Enter play again").press(arcadetest.Enter).shows("Steer to start")
	})
}

func TestATooSmallWindowPausesSnake(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "snake --seed 1").press("a")
		start := game.head()
		game.Resize(60, 19)
		v.Pass(time.Minute)
		game.shows("Window too small", "40×20", "60×19")
		game.Resize(80, 24)
		v.Pass(time.Second)
		if got := game.shows("Paused").press("p").head(); got != start {
			t.Errorf("the head was at %v, and is at %v", start, got)
		}
	})
}

func TestAWholeGameOfSnakeCostsUnder560BytesASecond(t *testing.T) {
	for seed := range 3 {
		atVenue(t, func(v *venue) {
			game := v.sit(v.player("ada"), fmt.Sprint("snake --seed ", seed+1)).press(darkBackground)
			began, before := time.Now(), len(game.Raw())
			var view snake.View
			for view.End == "" && view.Score < 50 {
				view = game.stepToFood("ada")
			}
			fast, beforeFast := time.Now(), len(game.Raw())
			for view.End == "" && view.Score < 60 {
				view = game.stepToFood("ada")
			}
			if view.Score == 60 {
				t.Logf("the last ten, at top speed: %.0f B/s", float64(len(game.Raw())-beforeFast)/time.Since(fast).Seconds())
			}
			rate := float64(len(game.Raw())-before) / time.Since(began).Seconds()
			if t.Logf("%d points in %v at %.0f B/s", view.Score, time.Since(began), rate); rate >= 560 || view.Score < 20 {
				t.Fail()
			}
		})
	}
}

func TestSnakesMomentsComeAndGoAndCanBeTurnedOff(t *testing.T) {
	for _, effects := range []string{"on", "off"} {
		atVenue(t, func(v *venue) {
			ada := v.player("ada")
			ada.Output("settings effects " + effects)
			v.sit(ada, "snake").eatUntil("ada", 1).press(arcadetest.CtrlC)
			game := v.sit(ada, "snake --mode classic").eatUntil("ada", 2)
			shown := game.Text()
			for _, moment := range []string{"+1", "★ New best! ★"} {
				if strings.Contains(shown, moment) != (effects == "on") {
					t.Errorf("with effects %s, and %q:\n%s", effects, moment, shown)
				}
			}
			if game.eatUntil("ada", 5); strings.Contains(game.Text(), "Faster!") != (effects == "on") {
				t.Errorf("with effects %s, at a new speed:\n%s", effects, game.Text())
			}
			game.press("p")
			v.Pass(2 * time.Second)
			game.press("p").hides("+1").hides("Faster!").shows("New best!")
		})
	}
}

func TestTheRulesPageShowsAClockThatRuns(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "24").press("?").shows("The clock is running: 15 s left")
		v.Pass(10 * time.Second)
		game.shows("The clock is running: 5 s left")
		v.Pass(6 * time.Second)
		game.hides("Enter close").shows("Esc quit")
		v.sit(v.player("bob"), "24 --mode practice").press("?").hides("is running")
		v.sit(v.player("cy"), "snake").press("a", "?").hides("is running").press(arcadetest.Enter).shows("Paused")
	})
}

func TestOwnSteeringKeysAreLearntAndKept(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		profile := v.sit(ada, "").press("p", "\t", "\t", arcadetest.Down, arcadetest.Enter).shows("your key for up")
		profile.press("+").shows("a letter or a digit").press("8", "4", "2", "6").shows("8 4 2 6")
		v.Restart()
		game := v.sit(v.Connect(ada.Key), steadySnake)
		start := game.head()
		game.press("2")
		v.Pass(100 * time.Millisecond)
		if got := game.head(); got.y != start.y+1 {
			t.Errorf("the key for down took the head from %v to %v", start, got)
		}
	})
}

func TestAReplayPausesStepsAndLeadsToItsGhost(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "snake --speed 10 --mode wrap")
		start := game.head()
		game.press("w")
		v.Pass(850 * time.Millisecond)
		game.press("q", "y")
		run := v.RunIDs()[0]

		replay := v.sit(v.player("bob"), "replay "+strings.ToUpper(run)).shows("Replay: ada")
		rows := func() int { return start.y - replay.head().y }
		v.Pass(200 * time.Millisecond)
		replay.press(" ")
		v.Pass(time.Minute)
		if rows() != 2 {
			t.Fatalf("paused after two ticks, the snake has moved %d rows", rows())
		}
		if replay.press(arcadetest.Right, arcadetest.Right, arcadetest.Left); rows() != 3 {
			t.Fatalf("two steps on and one back, the snake has moved %d rows", rows())
		}
		replay.press(arcadetest.Up, " ").shows("2×")
		if v.Pass(200 * time.Millisecond); rows() != 7 {
			t.Fatalf("after four ticks at double speed, the snake has moved %d rows", rows())
		}

		replay.press("c").shows("GHOST").press("s")
		v.Pass(300 * time.Millisecond)
		if replay.Cell(start.x, start.y-3).Content != "░" || replay.head().y != start.y+3 {
			t.Errorf("the ghost should be three rows up and the challenger three down:\n%s", replay.Text())
		}
		replay.press("q", "y").shows("a challenge is on a known")
	})
}
