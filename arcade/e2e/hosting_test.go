package e2e_test

import (
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/twentyfour"
)

// solveHands plays a ranked run of 24 to a score, and returns its "over" event.
func solveHands(t *testing.T, player *arcadetest.Client, score int) arcadetest.Event {
	t.Helper()
	game := player.Lines("24 --json")
	for range score {
		answerHand(game)
	}
	game.Send("quit")
	return game.Await("over")
}

func answerHand(game *arcadetest.Lines) {
	game.Send(twentyfour.Solve(twentyfour.Hand(game.Await("hand").Ints("cards")))[0])
	game.Await("right")
}

// expectExit checks a command's status, and that it says some things.
func expectExit(t *testing.T, result arcadetest.Result, status int, says ...string) {
	t.Helper()
	if result.Status != status {
		t.Fatalf("want exit status %d, got %+v", status, result)
	}
	for _, text := range says {
		if !strings.Contains(result.Stdout+result.Stderr, text) {
			t.Fatalf("want %q in %+v", text, result)
		}
	}
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// meddle changes a SQLite database behind the arcade's back.
func meddle(t *testing.T, path, statement string, args ...any) {
	t.Helper()
	db, err := sql.Open("sqlite", path+"?_busy_timeout=5000")
	succeed(t, err)
	_, err = db.Exec(statement, args...)
	succeed(t, errors.Join(err, db.Close()))
}

func listAdmin(t *testing.T, path string, key ssh.Signer) string {
	t.Helper()
	succeed(t, os.WriteFile(path, ssh.MarshalAuthorizedKey(key.PublicKey()), 0o600))
	return path
}

func TestTheWebShowsWhatSSHDoes(t *testing.T) {
	server := arcadetest.Start(t)
	ada := server.Connect(t, arcadetest.NewKey(t))
	ada.Output("name Ada")
	run := solveHands(t, ada, 2).Text("run")
	solveHands(t, server.Connect(t, nil), 1)
	daily := ada.Lines("daily 24 --json")
	answerHand(daily)
	daily.Send("quit")
	sealed := daily.Await("over").Text("run")

	for query, command := range map[string]string{
		"":                                  "top",
		"bots":                              "top --bots",
		"game=24&limit=1&period=day&bots=1": "top 24 --limit 1 --period day --bots",
		"mode=daily&bots":                   "top --mode daily --bots",
		"game=snake&mode=duel":              "top snake --mode duel",
	} {
		if _, got := arcadetest.Get(t, server.Web+"/api/top?"+query); got != ada.Output(command+" --json") {
			t.Errorf("?%s gives %s, and %q gives %s", query, got, command, ada.Output(command+" --json"))
		}
	}
	for path, want := range map[string]string{
		"/?game=24&bots": "/run/" + run, "/run/" + run: "Ada scored 2 in 24", "/run/" + sealed: "No spoilers",
	} {
		if _, page := arcadetest.Get(t, server.Web+path); !strings.Contains(page, want) {
			t.Errorf("%s lacks %q:\n%s", path, want, page)
		}
	}
}

func TestMetricsCountSessionsRunsAndRefusals(t *testing.T) {
	server := arcadetest.Start(t, func(c *arcade.Config) { c.MaxSessions = 1 })
	player := server.Connect(t, arcadetest.NewKey(t))
	game := player.Lines("guess --json")
	game.Await("secret")
	if got := server.Metric(t, "arcade_sessions"); got != 1 {
		t.Errorf("%v sessions during a game", got)
	}
	expectExit(t, player.Run("me", ""), 1, "full")
	game.Send("quit")
	game.Await("over")
	arcadetest.Eventually(t, "the session to be counted out", func() bool { return server.Metric(t, "arcade_sessions") == 0 })
	for series, want := range map[string]float64{
		`arcade_runs_total{game="guess",mode="classic"}`: 1, `arcade_refusals_total{reason="max_sessions"}`: 1,
		"arcade_save_seconds_count": 1, "arcade_save_failures_total": 0,
	} {
		if got := server.Metric(t, series); got != want {
			t.Errorf("%s is %v, want %v", series, got, want)
		}
	}
}

func TestHealthzFailsWhileSavingDoes(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	database := filepath.Join(server.Config.DataDir, "arcade.db")
	player := server.Connect(t, arcadetest.NewKey(t))
	healthz := func() int {
		status, _ := arcadetest.Get(t, server.Web+"/healthz")
		return status
	}
	if status := healthz(); status != http.StatusOK {
		t.Fatalf("at first: %d", status)
	}
	meddle(t, database, `ALTER TABLE runs RENAME TO lost_runs; ALTER TABLE meta RENAME TO lost_meta`)
	if over := solveHands(t, player, 1); over.Text("error") == "" || over.Text("run") != "" {
		t.Fatalf("with no table to save in: %v", over)
	}
	if status, failures := healthz(), server.Metric(t, "arcade_save_failures_total"); status != http.StatusServiceUnavailable || failures != 1 {
		t.Fatalf("after a failed save: status %d, %v failures", status, failures)
	}
	meddle(t, database, `ALTER TABLE lost_runs RENAME TO runs; ALTER TABLE lost_meta RENAME TO meta`)
	arcadetest.Eventually(t, "health to return with nobody playing", func() bool { return healthz() == http.StatusOK })
	if over := solveHands(t, player, 1); over.Text("run") == "" {
		t.Fatalf("after the repair: %v", over)
	}
}

func TestHealthCommand(t *testing.T) {
	server := arcadetest.Start(t, func(c *arcade.Config) { c.ConnectRate, c.MaxSessions = arcade.DefaultConfig().ConnectRate, 1 })
	game := server.Connect(t, nil).Lines("guess --json")
	game.Await("secret")
	port := server.Address[strings.LastIndex(server.Address, ":"):]
	for _, listen := range []string{server.Address, port, "0.0.0.0" + port, "[::]" + port} {
		expectExit(t, execArcade(t, "", "health", "--listen", listen), 0, "ok")
	}
	command := arcadeCommand(t, "health")
	command.Env = append(command.Env, "ARCADE_LISTEN="+port)
	expectExit(t, runToEnd(t, command), 0)
	expectExit(t, execArcade(t, "", "health", "--listen", "2222"), 2, "--listen")
	server.Stop()
	if log := server.Log.String(); strings.Contains(log, "refusals") {
		t.Errorf("the checks of a full arcade were logged:\n%s", log)
	}
	expectExit(t, execArcade(t, "", "health", "--listen", port), 1, "no arcade answers at 127.0.0.1"+port)
}

func TestHangupRereadsTheAdmins(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGHUP")
	}
	oldKey, newKey := arcadetest.NewKey(t), arcadetest.NewKey(t)
	path := listAdmin(t, filepath.Join(t.TempDir(), "admins"), oldKey)
	server := spawn(t, arcadetest.DataDir(t), "--admins", path)
	before, after := server.Connect(t, oldKey), server.Connect(t, newKey)
	expectExit(t, before.Run("admin status", ""), 0)
	expectExit(t, after.Run("admin status", ""), 1)

	listAdmin(t, path, newKey)
	succeed(t, server.Signal(syscall.SIGHUP))
	server.Log.WaitFor(t, "reloaded the admins")
	expectExit(t, before.Run("admin status", ""), 1)
	expectExit(t, after.Run("admin status", ""), 0)

	succeed(t, os.WriteFile(path, []byte("# mine\nssh-ed25519 AAAA\n"), 0o600))
	succeed(t, server.Signal(syscall.SIGHUP))
	server.Log.WaitFor(t, "line 2")
	expectExit(t, after.Run("admin status", ""), 0)
}

func TestAnInstalledBinaryNeedsNoCheckout(t *testing.T) {
	t.Parallel()
	bin := t.TempDir()
	install := exec.CommandContext(t.Context(), "go", "install", "example.com/arcade/cmd/arcade")
	install.Env = append(os.Environ(), "GOBIN="+bin)
	if said, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	path, err := exec.LookPath(filepath.Join(bin, "arcade"))
	succeed(t, err)
	installed := func(args ...string) *exec.Cmd {
		command := arcadeCommand(t, args...)
		command.Path, command.Dir = path, t.TempDir()
		return command
	}
	server := spawnCommand(t, installed(serveFlags(arcadetest.DataDir(t))...))
	run := solveHands(t, server.Connect(t, nil), 1).Text("run")
	for _, page := range []string{"/run/" + run, "/static/site.css"} {
		if status, _ := arcadetest.Get(t, server.Web+page); status != http.StatusOK {
			t.Errorf("%s: %d", page, status)
		}
	}
	expectExit(t, runToEnd(t, installed("play", "guess", "--json")), 0, `"event":"over"`)
	expectExit(t, runToEnd(t, installed("version")), 0, "(commit ", fmt.Sprintf("%s/%s", runtime.GOOS, runtime.GOARCH))
}

func TestCountersAreShownBeforeTheirFirstEvent(t *testing.T) {
	_, page := arcadetest.Get(t, arcadetest.Start(t).Metrics+"/metrics")
	for _, series := range []string{`arcade_refusals_total{reason="banned"} 0`, `arcade_runs_total{game="guess",mode="classic"} 0`} {
		if !strings.Contains(page, series) {
			t.Errorf("/metrics lacks %s", series)
		}
	}
}

func TestTheBinaryExplainsItself(t *testing.T) {
	expectExit(t, execArcade(t, ""), 0, "Usage:", "backup")
	expectExit(t, execArcade(t, "", "help"), 0, "Usage:", "backup")
	expectExit(t, execArcade(t, "", "--version"), 0, "(commit ")
}

func TestAMistypedVariableIsNamed(t *testing.T) {
	for variable, want := range map[string]string{
		"ARCADE_ADMIN=hunter2":        "did you mean ARCADE_ADMINS?",
		"ARCADE_DATABASE_URL=hunter2": "did you mean ARCADE_DATABASE?",
		"ARCADE_LISTNE=hunter2":       "did you mean ARCADE_LISTEN?",
		"ARCADE_DATADIR=hunter2":      "did you mean ARCADE_DATA_DIR?",
		"ARCADE_HTTP_PORT=80":         "ARCADE_HTTP_PORT",
		"ARCADE_COLOUR=hunter2":       "lists the settings",
		"ARCADE_PORT=2200":            "set ARCADE_LISTEN",
		"ARCADE_HOST=hunter2":         "set ARCADE_PUBLIC_ADDRESS",
		"ARCADE_WEB_PORT=80":          "set ARCADE_HTTP",

		"ARCADE_NAME=Mine": "", "ARCADE_PORT=tcp://192.0.2.1:2222": "", "ARCADE_SERVICE_HOST=192.0.2.1": "",
		"ARCADE_PORT_2222_TCP_ADDR=192.0.2.1": "", "ARCADE_DB_PORT=tcp://192.0.2.1:5432": "", "ARCADE_DB_SERVICE_PORT_SQL=5432": "",
	} {
		command := arcadeCommand(t, "version")
		command.Env = append(command.Env, variable)
		got := runToEnd(t, command)
		if got.Status != 0 || !strings.Contains(got.Stderr, want) || (want == "") != (got.Stderr == "") || strings.Contains(got.Stderr, "hunter2") {
			t.Errorf("%s: %+v, want %q", variable, got, want)
		}
	}
	command := arcadeCommand(t, serveFlags(arcadetest.DataDir(t), "--log-format", "json")...)
	command.Env = append(command.Env, "ARCADE_ADMIN=admins")
	spawnCommand(t, command).Log.WaitFor(t, `did you mean ARCADE_ADMINS?"}`)
}

func TestAProxyWithNoHeaderIsRefusedButHealthPasses(t *testing.T) {
	t.Parallel()
	command := arcadeCommand(t, serveFlags(arcadetest.DataDir(t), "--trusted-proxies", "127.0.0.1")...)
	command.Env = append(command.Env, "ARCADE_REQUIRE_PROXY_HEADER=true")
	server := spawnCommand(t, command)
	expectExit(t, execArcade(t, "", "health", "--listen", server.Address), 0, "ok")
	if got := server.Metric(t, `arcade_refusals_total{reason="proxy_header"}`); got != 1 {
		t.Errorf("%v refusals", got)
	}
}
