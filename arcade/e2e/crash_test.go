//go:build unix

package e2e_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/arcadetest"
)

// thorough picks the size of a long test: the larger with ARCADE_TEST_FULL=1.
func thorough(quick, full int) int {
	if os.Getenv("ARCADE_TEST_FULL") == "1" {
		return full
	}
	return quick
}

// fiveGuesses end a classic Guess, whose secret never starts with 0.
const fiveGuesses = "0123\n0124\n0125\n0126\n0127\n"

// overIn finds the last event of a run among whatever else was printed.
func overIn(output string) (over arcadetest.Event) {
	for line := range strings.Lines(output) {
		var event arcadetest.Event
		if json.Unmarshal([]byte(line), &event) == nil && event.Name() == "over" {
			over = event
		}
	}
	return over
}

// finishRuns plays until the connection is lost, and reports each run that is acknowledged.
func finishRuns(client *arcadetest.Client, acknowledged func(run string)) {
	for {
		session, err := client.NewSession()
		if err != nil {
			return
		}
		session.Stdin = strings.NewReader(fiveGuesses)
		output, _ := session.Output("guess --json")
		if run := overIn(string(output)).Text("run"); run != "" {
			acknowledged(run)
		}
	}
}

func TestNoAcknowledgedRunIsLostToKill9(t *testing.T) {
	t.Parallel()
	dir, chance := arcadetest.DataDir(t), rand.New(rand.NewPCG(9, 9))
	var mu sync.Mutex
	var acknowledged []string
	rounds := thorough(5, 50)
	for range rounds {
		server := spawn(t, dir)
		var clients []*arcadetest.Client
		for range 8 {
			clients = append(clients, server.Connect(t, arcadetest.NewKey(t)), server.Connect(t, nil))
		}
		saving := make(chan struct{})
		firstSave := sync.OnceFunc(func() { close(saving) })
		var players sync.WaitGroup
		for _, client := range clients {
			players.Go(func() {
				defer firstSave()
				finishRuns(client, func(run string) {
					mu.Lock()
					defer mu.Unlock()
					acknowledged = append(acknowledged, run)
					firstSave()
				})
			})
		}
		<-saving
		time.Sleep(time.Duration(chance.Int64N(int64(60 * time.Millisecond))))
		server.Kill()
		players.Wait()
	}

	spawn(t, dir).Stop()
	db := openArcadeDB(t, dir)
	for _, run := range acknowledged {
		if err := db.QueryRow(`SELECT id FROM runs WHERE id = ?`, run).Scan(&run); err != nil {
			t.Errorf("the acknowledged run %s: %v", run, err)
		}
	}
	var integrity string
	noError(t, db.QueryRow(`PRAGMA integrity_check`).Scan(&integrity))
	if verified := execArcade(t, "", "verify", "--data-dir", dir); verified.Status != 0 || integrity != "ok" || len(acknowledged) < rounds {
		t.Errorf("%d runs; integrity %q; verify: %+v", len(acknowledged), integrity, verified)
	}
	t.Logf("%d kills, %d acknowledged runs", rounds, len(acknowledged))
}

// surviveOutage checks that play goes on while nothing can be saved, that
// everyone is told, and that saving resumes by itself.
func surviveOutage(t *testing.T, server *arcadetest.Endpoint, begin, end func()) {
	t.Helper()
	key := arcadetest.NewKey(t)
	play := func() arcadetest.Result { return server.Connect(t, key).Run("guess --json", fiveGuesses) }
	saved := []string{overIn(play().Stdout).Text("run")}

	begin()
	failed := play()
	if over := overIn(failed.Stdout); strings.Count(failed.Stdout, `"feedback"`) != 5 || over.Text("run") != "" || !strings.Contains(over.Text("error"), "not saved") {
		t.Errorf("a run during the outage: %+v", failed)
	}
	server.Connect(t, key).Output("top")
	if status, _ := arcadetest.Get(t, server.Web+"/healthz"); status == 200 || server.Metric(t, "arcade_save_failures_total") != 1 {
		t.Errorf("the host is not told: /healthz gives %d", status)
	}

	end()
	saved = append(saved, overIn(play().Stdout).Text("run"))
	var history []struct{ Run string }
	arcadetest.Eventually(t, "the run that ended meanwhile to be saved", func() bool {
		server.Connect(t, key).JSON("history --json", &history)
		return len(history) > 2
	})
	if len(history) != 3 || history[0].Run != saved[1] || history[2].Run != saved[0] {
		t.Errorf("the history is %v, and the acknowledged runs are %v", history, saved)
	}
	if status, _ := arcadetest.Get(t, server.Web+"/healthz"); status != 200 {
		t.Errorf("/healthz still gives %d", status)
	}
}

func lockArcadeDB(t *testing.T, dir string) (lock, unlock func()) {
	t.Helper()
	db := openArcadeDB(t, dir)
	statement := func(sql string) func() {
		return func() {
			_, err := db.Exec(sql)
			noError(t, err)
		}
	}
	return statement(`BEGIN IMMEDIATE`), statement(`ROLLBACK`)
}

func TestPlayGoesOnWhileTheDatabaseIsLocked(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	lock, unlock := lockArcadeDB(t, server.Config.DataDir)
	surviveOutage(t, &server.Endpoint, lock, unlock)
}

// wantRestored checks that a session has ended, has said why, and has left its terminal as it found it.
func wantRestored(t *testing.T, screen *arcadetest.Screen, says string) {
	t.Helper()
	status := screen.Wait()
	if screen.AltScreen() || screen.CursorHidden() || status < 0 || !strings.Contains(screen.Text(), says) {
		t.Errorf("status %d, alternate screen %t, cursor hidden %t; want %q on:\n%s",
			status, screen.AltScreen(), screen.CursorHidden(), says, screen.Text())
	}
	raw := screen.Raw()
	for _, mode := range []string{"1", "7", "25", "1049", "2004", "2026"} {
		on, off := strings.LastIndex(raw, "\x1b[?"+mode+"h"), strings.LastIndex(raw, "\x1b[?"+mode+"l")
		if usuallyOn := mode == "7" || mode == "25"; on != off && on > off != usuallyOn {
			t.Errorf("mode %s is left changed", mode)
		}
	}
	for y, row := range strings.Split(screen.Text(), "\n") {
		if x := strings.Index(row, says); x >= 0 {
			if style := screen.Cell(x, y).Style; !style.IsZero() {
				t.Errorf("a colour or an attribute is left on: %v", style)
			}
		}
	}
}

var feedbackShown = regexp.MustCompile(`\dB\dA`)

func guessOnScreen(client *arcadetest.Client) *arcadetest.Screen {
	screen := client.Screen("guess")
	screen.WaitFor("Guess")
	screen.Press("0123\r")
	screen.WaitUntil("feedback", feedbackShown.MatchString)
	return screen
}

func TestSIGTERMTellsPlayersKeepsTheirRunsAndRestoresTheirTerminals(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		dir, key := arcadetest.DataDir(t), arcadetest.NewKey(t)
		server := spawn(t, dir)
		lobby := server.Connect(t, nil).Screen("")
		lobby.WaitFor("Snake")
		game := guessOnScreen(server.Connect(t, key))
		program := server.Connect(t, key).Lines("guess --json")
		program.Send("0123")
		program.Await("feedback")

		noError(t, server.Signal(signal))
		if status := server.Wait(); status != 0 {
			t.Errorf("exit status %d after %v", status, signal)
		}
		wantRestored(t, lobby, "the arcade is closing")
		wantRestored(t, game, "the arcade is closing")
		wantRestored(t, game, "ssh -t arcade.test resume")
		run := program.Await("over").Text("run")
		player := spawn(t, dir).Connect(t, key)
		if history := player.Output("history --json"); run == "" || !strings.Contains(history, run) || strings.Count(history, `"run"`) != 1 {
			t.Errorf("the history is not just the program's run %q: %s", run, history)
		}
		player.Screen("resume").WaitUntil("the guess that was made", feedbackShown.MatchString)
	}
}

func TestNothingDelaysTheExitPastFiveSeconds(t *testing.T) {
	t.Parallel()
	dir := arcadetest.DataDir(t)
	server := spawn(t, dir)
	game := guessOnScreen(server.Connect(t, arcadetest.NewKey(t)))
	deaf, link := connectOverBadLink(t, &server.Endpoint)
	deaf.Screen("").WaitFor("Snake")
	link.stopReading()
	lock, _ := lockArcadeDB(t, dir)
	lock()

	began := time.Now()
	if status := server.Stop(); status != 0 || time.Since(began) > 5*time.Second {
		t.Errorf("exit status %d after %v", status, time.Since(began))
	}
	wantRestored(t, game, "not saved")
	server.Log.WaitFor(t, "saved")
}

func TestAKickRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	admin, file := arcadetest.NewKey(t), t.TempDir()+"/admins"
	noError(t, os.WriteFile(file, ssh.MarshalAuthorizedKey(admin.PublicKey()), 0o600))
	server := spawn(t, arcadetest.DataDir(t), "--admins", file)
	player := server.Connect(t, arcadetest.NewKey(t))
	player.Output("name Ada")
	game := guessOnScreen(player)
	server.Connect(t, admin).Output("admin kick Ada")
	wantRestored(t, game, "an admin has disconnected you")
}
