package e2e_test

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestLine24RunsOnTheServersClock(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		game := ada.Lines("24 --json")
		hand := game.Await("hand")
		began := time.Now()
		v.Pass(10 * time.Second)
		game.Send("nonsense")
		v.has(game.Next(), "event=invalid")
		v.has(game.Next(), "event=timeout")
		v.has(game.Next(), "event=hand", fmt.Sprint("cards=", hand["cards"]), "lives=2", "seconds=15")
		if took := time.Since(began); took != 15*time.Second+20*time.Millisecond { // the clock, and the grace for an answer on its way
			v.Errorf("the timeout came after %v", took)
		}
		game.Send(rightAnswerTo(hand))
		v.Pass(30 * time.Second)
		v.ends(game, 0, "score=1", "ranked=true")
		v.has(v.list(ada, "history")[0], "record=[timeout right timeout timeout]")
	})
}

func TestLinePlainReadsTheClockOutWithoutFlooding(t *testing.T) {
	for mode, want := range map[string]string{"classic": "5 5 5", "climb": "30 10 5", "daily": "10 5 10 5 10 5"} {
		atVenue(t, func(v *venue) {
			game := v.player("Ada").Lines("24 --plain --mode " + mode)
			v.Pass(2 * time.Minute)
			game.Wait()
			var heard []string
			for _, match := range regexp.MustCompile(`(\d+) seconds left`).FindAllStringSubmatch(game.Stdout.String(), -1) {
				heard = append(heard, match[1])
			}
			if got := strings.Join(heard, " "); got != want {
				v.Errorf("%s announced %q, want %q", mode, got, want)
			}
		})
	}
}

func TestLineAnswersAtAHumanPaceStayOnThePeoplesBoard(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		game := ada.Lines("24 --plain")
		for range 6 {
			answer := answerAloud(game)
			v.Pass(2 * time.Second)
			game.Send(answer)
		}
		game.EndInput()
		game.Wait()
		v.has(v.list(ada, "top 24")[0], "score=6")
	})
}

func TestLineGhostKeepsItsPace(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		game := ada.Lines("24 --json")
		answer := rightAnswerTo(game.Await("hand"))
		v.Pass(4 * time.Second)
		game.Send(answer + "\nquit")
		challenge := ada.Lines("challenge --json " + v.ends(game, 0).Text("run"))
		v.has(challenge.Await("hand"), "ghost=0")
		v.Pass(5 * time.Second)
		challenge.Send(answer)
		v.has(challenge.Next(), "event=right", "ghost=1")
	})
}

func TestLineRunsEndAfterTwoHours(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.player("Ada").Lines("guess --json")
		for range 12 {
			game.Send("?")
			v.Pass(10 * time.Minute)
		}
		v.ends(game, 0, "error=")
	})
}

func TestLineIdlePlayersAreWarnedAndThenSentAwayWithTheirScore(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.Connect(nil).Lines("guess --seed 1 --mode marathon --json")
		game.Send("7356")
		v.Pass(14*time.Minute + time.Second)
		if warned := game.Stderr.String(); !strings.Contains(warned, "Still there?") {
			v.Errorf("stderr is %q", warned)
		}
		v.Pass(time.Minute)
		v.ends(game, 1, "score=7", "error=")
		game.Stderr.WaitFor(v, "ssh arcade.test link ")
		game.Stderr.WaitFor(v, "idle")
	})
}

func TestLineOverHasNoRunIfItCouldNotBeStored(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.player("Ada").Lines("24 --json")
		game.Send(rightAnswerTo(game.Await("hand")))
		game.Await("right")
		v.must(v.Store.Close())
		game.Send("quit")
		if over := v.ends(game, 1, "score=1", "run=", "ranked=false"); !strings.Contains(over.Text("error"), "not saved") {
			v.Errorf("the end is %v", over)
		}
	})
}

func TestLineThatIsTooLongIsRefusedBeforeItEnds(t *testing.T) {
	atVenue(t, func(v *venue) {
		session, err := v.player("Ada").NewSession()
		v.must(err)
		var out arcadetest.Output
		session.Stdout = &out
		in, err := session.StdinPipe()
		v.must(err)
		v.must(session.Start("guess --seed 1 --json"))
		fmt.Fprint(in, strings.Repeat(" ", 1020)+"5236\n"+strings.Repeat("1", 1025))
		out.WaitFor(v, "the limit is 1024 bytes")
		fmt.Fprint(in, strings.Repeat("1", 3<<20)+"\n7356\n")
		v.must(session.Wait())
		if got := out.String(); strings.Count(got, "invalid") != 1 || !strings.Contains(got, `"score":4`) {
			v.Errorf("the events are:\n%s", got)
		}
	})
}

func TestLineWatchersInputDoesNotPileUp(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		ada.Lines("snake --json").Await("board")
		// This is more than SSH's window, so it blocks for ever unless it is read.
		_, err := io.WriteString(v.stall(ada, "watch Ada --json"), strings.Repeat("x", 3<<20))
		v.must(err)
	})
}

func TestLineHistoryPagesThroughEveryRunOnce(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("Ada")
		var played []string
		for range 60 {
			game := ada.Lines("24 --json")
			game.EndInput()
			played = append([]string{v.ends(game, 0).Text("run")}, played...)
			v.Pass(time.Second)
		}
		for limit, want := range map[int]int{100: 60, 51: 51, 25: 25} {
			runs := v.list(ada, fmt.Sprint("history --limit ", limit))
			if len(runs) != want {
				v.Fatalf("a limit of %d lists %d runs", limit, len(runs))
			}
			for i, run := range runs {
				v.has(run, "run="+played[i], "record=[]")
			}
		}
		if lines := strings.Count(ada.Output("toplist --all"), "\n"); lines != 60 {
			v.Errorf("toplist --all has %d lines", lines)
		}
	})
}

func TestLineAdminReachesThoseWhoArePlaying(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, stranger := v.admin(), v.Connect(arcadetest.NewKey(v))
		game := v.player("Ada").Lines("guess --plain")
		game.WaitFor("The secret has")
		admin.Output("admin announce Closing \x1b[5msoon, don't wait")
		game.WaitFor("Notice: Closing ?[5msoon, don't wait")
		if who := admin.Output("admin who"); !strings.Contains(who, "guess classic") {
			v.Errorf("who is:\n%s", who)
		}

		// This player has stored nothing, so only their session knows their name.
		name := v.object(stranger, "me").Text("name")
		watcher := stranger.Lines("watch Ada --json")
		watcher.Await("secret")
		admin.Output("admin ban " + name)
		v.ends(watcher, 1)
		watcher.Stderr.WaitFor(v, "banned")

		admin.Output("admin kick ADA")
		game.WaitFor("Game over.")
		if status := game.Wait(); status != 1 || !strings.Contains(game.Stderr.String(), "an admin has disconnected you") {
			v.Errorf("a kick gave status %d and %q", status, game.Stderr.String())
		}

		guest := v.Connect(nil).Lines("snake --json")
		guest.Await("board")
		admin.Output("admin ban 127.0.0.1")
		v.ends(guest, 1, "error=")
		admin.Output("admin unban 127.0.0.1")

		v.Restart()
		v.refuses(v.Connect(stranger.Key), "me", "banned")
	})
}

func TestLinePlainEchoesAndEditsOnATerminal(t *testing.T) {
	t.Parallel()
	ada := arcadetest.Start(t).Connect(t, arcadetest.NewKey(t))
	for command, term := range map[string]string{"guess --seed 1 --plain": "xterm", "guess --seed 1": "dumb"} {
		screen := ada.ScreenOn(arcadetest.Terminal{Term: term}, command)
		screen.WaitFor("5 tries.")
		screen.Press("99\x15５９\x7f2 oops\x1736" + arcadetest.Left + "\r\n")
		screen.WaitFor("\n５2 36\n5236: 2B1A.")
		screen.Press(arcadetest.CtrlC)
		if status := screen.Wait(); status != 0 || !strings.Contains(screen.Raw(), "Game over. Score 0.\r\n") || strings.Contains(screen.Raw(), "\x1b") {
			t.Errorf("%s gave status %d and %q", term, status, screen.Raw())
		}
	}
	help := ada.ScreenOn(arcadetest.Terminal{Term: "dumb"}, "")
	if status := help.Wait(); status != 0 || !strings.Contains(help.Raw(), "cannot draw the lobby") {
		t.Errorf("a dumb terminal's lobby gave status %d and %q", status, help.Raw())
	}
}
