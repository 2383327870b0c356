//go:build unix

package e2e_test

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/store/pgtest"
)

// guessInLines makes a guess, and returns the line of its feedback.
func guessInLines(game *arcadetest.Lines, guess string) string {
	game.Send(guess)
	return game.WaitFor(guess)
}

func TestADailyOutlastsACutConnectionSIGTERMAndKill(t *testing.T) {
	t.Parallel()
	dir, key := arcadetest.DataDir(t), arcadetest.NewKey(t)
	server := spawn(t, dir)
	var told []string
	for i, interrupt := range []func(*arcadetest.Client){
		func(client *arcadetest.Client) { noError(t, client.Close()) },
		func(*arcadetest.Client) { server.Stop(); server = spawn(t, dir) },
		func(*arcadetest.Client) { server.Kill(); server = spawn(t, dir) },
		func(client *arcadetest.Client) { client.Run("resume", "quit\n") },
	} {
		client := server.Connect(t, key)
		game := client.Lines("daily guess --plain")
		for _, feedback := range told {
			game.WaitFor(feedback)
		}
		// No secret starts with 0.
		told = append(told, guessInLines(game, "012"+string(rune('3'+i))))
		interrupt(client)
	}
	if history := server.Connect(t, key).Output("history --json"); strings.Count(history, `"run"`) != 1 {
		t.Errorf("the history is %s", history)
	}
	expectExit(t, execArcade(t, "", "verify", "--data-dir", dir), 0, "1 run")
}

func TestNoClockCountsTheTimeThatTheServerStandsStill(t *testing.T) {
	t.Parallel()
	server := spawn(t, arcadetest.DataDir(t))
	client := server.Connect(t, arcadetest.NewKey(t))
	snake, hands := client.Screen("snake --mode wrap"), client.Lines("24 --json")
	snake.WaitFor("Steer to start")
	snake.Press("a")
	hand := hands.Await("hand")

	noError(t, server.Signal(syscall.SIGSTOP))
	time.Sleep(16 * time.Second)
	noError(t, server.Signal(syscall.SIGCONT))
	hands.Send(rightAnswerTo(hand))
	if event := hands.Next(); event.Name() != "right" {
		t.Errorf("the answer met %v", event)
	}
	writes := snake.Writes()
	snake.WaitUntil("the snake to go on", func(string) bool { return snake.Writes() > writes+10 })
}

func TestARunIsTakenOverAndResumedOnAnotherNode(t *testing.T) {
	t.Parallel()
	url, dir, key := pgtest.Start(t).NewDatabase(t), arcadetest.DataDir(t), arcadetest.NewKey(t)
	east, west := spawn(t, dir, "--database", url), spawn(t, dir, "--database", url)
	first := guessOnScreen(east.Connect(t, key))
	first.Press("0124\r")
	twoGuesses := func(screen string) bool { return len(feedbackShown.FindAllString(screen, -1)) == 2 }
	first.WaitUntil("the second feedback", twoGuesses)

	west.Connect(t, key).Screen("resume").WaitUntil("both guesses", twoGuesses)
	first.WaitFor("goes on in another connection")

	west.Kill()
	last := east.Connect(t, key).Screen("resume")
	last.WaitUntil("both guesses", twoGuesses)
	last.Press(arcadetest.CtrlC)
	last.Wait()
	expectExit(t, execArcade(t, "", "verify", "--data-dir", dir, "--database", url), 0, "1 run")
}
