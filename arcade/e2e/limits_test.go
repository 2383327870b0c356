//go:build unix

package e2e_test

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
)

// The limits themselves are tested in sshd. These show that each flag reaches its own.

func wantRefusal(t *testing.T, got arcadetest.Result, status int, says string) {
	t.Helper()
	if got.Status != status || !strings.Contains(got.Stderr, says) {
		t.Errorf("got %+v, want status %d and %q", got, status, says)
	}
}

func TestTheFlagsLimitSessionsAndConnections(t *testing.T) {
	t.Parallel()
	server := spawn(t, arcadetest.DataDir(t), "--max-sessions", "3", "--max-per-ip", "2", "--connect-rate", "3")
	home, away := server.ConnectFrom(t, nil, "127.0.0.2"), server.ConnectFrom(t, nil, "127.0.0.3")
	home.Lines("guess --json").Await("secret")
	home.Lines("guess --json").Await("secret")
	wantRefusal(t, home.Run("me", ""), 1, "too many sessions from your address")
	away.Lines("guess --json").Await("secret")
	wantRefusal(t, away.Run("me", ""), 1, "the arcade is full")

	server.ConnectFrom(t, nil, "127.0.0.2")
	if _, err := server.Dial(nil, "127.0.0.2"); err == nil || !strings.Contains(err.Error(), "too many connections") {
		t.Errorf("a third connection got %v", err)
	}
	arcadetest.Eventually(t, "the connect rate", func() bool {
		client, err := server.Dial(nil, "127.0.0.4")
		if err == nil {
			_ = client.Close()
		}
		return err != nil && strings.Contains(err.Error(), "3 a minute")
	})
	for _, reason := range []string{"address_sessions", "max_sessions", "address_connections", "connect_rate"} {
		if server.Metric(t, `arcade_refusals_total{reason="`+reason+`"}`) == 0 {
			t.Errorf("no refusal is counted for %s", reason)
		}
	}
}

func TestTheFlagsLimitTime(t *testing.T) {
	t.Parallel()
	silent, err := net.Dial("tcp", spawn(t, arcadetest.DataDir(t), "--handshake-timeout", "100ms").Address)
	noError(t, err)
	defer func() { _ = silent.Close() }()
	if greeting, err := io.ReadAll(silent); string(greeting) != "SSH-2.0-Arcade\r\n" {
		t.Errorf("a silent client got %q, %v", greeting, err)
	}

	idler := spawn(t, arcadetest.DataDir(t), "--idle-timeout", "1500ms").Connect(t, nil).Lines("guess")
	status := idler.Wait()
	said := idler.Stdout.String() + idler.Stderr.String()
	if status != 1 || !strings.Contains(said, "Still there?") || !strings.Contains(said, "for being idle") {
		t.Errorf("an idle player got status %d and:\n%s", status, said)
	}
}

func TestLimitsAndLogsSeeThroughATrustedProxyOnly(t *testing.T) {
	t.Parallel()
	for trusted, want := range map[string]string{"10.0.0.0/8,127.0.0.1": "from=203.0.113.9", "10.0.0.0/8": "from=127.0.0.1"} {
		server := spawn(t, arcadetest.DataDir(t), "--trusted-proxies", trusted)
		socket, err := net.Dial("tcp", server.Address)
		noError(t, err)
		fmt.Fprint(socket, "PROXY TCP4 203.0.113.9 192.0.2.1 40000 22\r\n")
		client, err := arcadetest.Handshake(socket, arcadetest.ClientConfig(nil))
		noError(t, err)
		arcadetest.Adopt(t, client).Run("guess", "1234\n")
		server.Log.WaitFor(t, want)
	}
}

func TestThePlayersRatesGoWithTheConnectRate(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		what    string
		allowed int
		command func(n int) string
		says    string
	}{
		{"runs", 120, func(int) string { return "guess" }, "120 games in a minute"},
		{"renames", 10, func(n int) string { return fmt.Sprint("name player", n) }, "hour"},
		{"wrong codes", 10, func(int) string { return "link BCDF-GHJK-MNPQ" }, "too many"},
	} {
		for _, rate := range []int{120, 0} {
			player := arcadetest.Start(t, func(config *arcade.Config) { config.ConnectRate = rate }).Connect(t, arcadetest.NewKey(t))
			for n := range c.allowed + 1 {
				got := player.Run(c.command(n), "")
				if refused := strings.Contains(got.Stderr, c.says); refused != (rate > 0 && n == c.allowed) {
					t.Fatalf("%s, number %d, with --connect-rate %d: %+v", c.what, n+1, rate, got)
				}
			}
		}
	}
}

func TestOversizedInputIsRefusedAndCostsNothing(t *testing.T) {
	t.Parallel()
	player := arcadetest.Start(t).Connect(t, nil)
	wantRefusal(t, player.Run("me "+strings.Repeat("x", 100_000), ""), 2, "4096")
	nested := func(depth int) arcadetest.Result {
		return player.Run("check "+strings.Repeat("(", depth)+"1*2*3*4"+strings.Repeat(")", depth)+" 1 2 3 4", "")
	}
	if allowed, refused := nested(32), nested(33); allowed.Status != 0 || refused.Status != 2 {
		t.Errorf("32 brackets: %+v; 33: %+v", allowed, refused)
	}

	game := player.Lines("guess --json --mode marathon")
	game.Send(strings.Repeat("1", 1<<20))
	if message := game.Await("invalid").Text("message"); !strings.Contains(message, "1024") {
		t.Errorf("a pasted megabyte got %q", message)
	}
	game.Send(strings.Repeat(" ", 1020) + "0123")
	if feedback := game.Next(); feedback.Int("left") != 6 {
		t.Errorf("a line of 1,024 bytes got %v", feedback)
	}
}

func TestThereIsNoShell(t *testing.T) {
	t.Parallel()
	intruder, witness := arcadetest.Start(t).Connect(t, nil), filepath.Join(t.TempDir(), "witness")
	for _, command := range []string{"sh -c 'touch %s'", "touch %s", "scp -t %s", "solve 1 2 3 4 > %s", "solve $(touch %s)", "me; touch %s"} {
		if got := intruder.Run(fmt.Sprintf(command, witness), ""); got.Status != 2 {
			t.Errorf("%q got %+v", command, got)
		}
	}
	if _, err := os.Stat(witness); err == nil {
		t.Error("a command made a file")
	}
}

func TestLookingAroundStoresNothingAndTheLoginIsNeverKept(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	db := openArcadeDB(t, server.Config.DataDir)
	commits := func() (version int) {
		noError(t, db.QueryRow(`PRAGMA data_version`).Scan(&version))
		return version
	}
	before := commits()
	var shown strings.Builder
	for _, visitor := range []*arcadetest.Client{server.Connect(t, arcadetest.NewKey(t)), server.Connect(t, nil)} {
		for _, command := range []string{"", "me", "top", "history", "daily", "live", "solve 1 2 3 4"} {
			shown.WriteString(visitor.Output(command))
		}
		lobby := visitor.Screen("")
		shown.WriteString(lobby.WaitFor("Snake"))
		lobby.Press(arcadetest.CtrlC)
		lobby.Wait()
	}
	server.Stop()
	if commits() != before {
		t.Error("something was written to the database")
	}

	server.Restart()
	player := server.Connect(t, arcadetest.NewKey(t))
	shown.WriteString(player.Run("guess", "1234\n").Stdout + player.Output("me"))
	server.Stop()
	noError(t, db.Close())
	stored, err := os.ReadFile(filepath.Join(server.Config.DataDir, "arcade.db"))
	noError(t, err)
	if strings.Contains(shown.String()+server.Log.String()+string(stored), arcadetest.Login) {
		t.Error("the login name was shown, logged or stored")
	}
	if strings.Contains(string(stored), "127.0.0.1") {
		t.Error("a player's address was stored")
	}
}

func TestNewcomersAreRefusedNearTheMemoryLimit(t *testing.T) {
	t.Parallel()
	command := arcadeCommand(t, serveFlags(arcadetest.DataDir(t))...)
	command.Env = append(command.Env, "GOMEMLIMIT=32MiB")
	server := spawnCommand(t, command)
	const refusals, tooMany = `arcade_refusals_total{reason="memory"}`, 500
	var playing []*arcadetest.Screen
	for server.Metric(t, refusals) == 0 {
		if len(playing) == tooMany {
			t.Fatalf("%d sessions were let into 32 MiB", tooMany)
		}
		screen := server.Connect(t, nil).Screen("")
		screen.WaitUntil("the lobby or a refusal", func(text string) bool {
			return strings.Contains(text, "Snake") || strings.Contains(text, "the arcade is full")
		})
		playing = append(playing, screen)
	}
	playing[len(playing)-1].WaitFor("the arcade is full")
	server.Log.WaitFor(t, "limit_mib=32")
	for _, screen := range playing[:len(playing)-1] {
		screen.Press(arcadetest.CtrlC)
		if status := screen.Wait(); status != 0 {
			t.Fatalf("a player who was in already left with status %d", status)
		}
	}
	arcadetest.Eventually(t, "room again", func() bool { return server.Connect(t, nil).Run("me", "").Status == 0 })
}

func TestBallastIsNeverResident(t *testing.T) {
	t.Parallel()
	command := arcadeCommand(t, serveFlags(arcadetest.DataDir(t))...)
	command.Env = append(command.Env, "GOMEMLIMIT=1GiB", "GOGC=")
	server := spawnCommand(t, command)
	if _, page := arcadetest.Get(t, server.Metrics+"/metrics"); strings.Contains(page, "\narcade_ballast_bytes 0\n") {
		t.Skip("this system takes no ballast")
	}
	ballast := server.Metric(t, "arcade_ballast_bytes")
	liveHeap(t, &server.Endpoint) // for its collections
	if resident := server.Metric(t, "process_resident_memory_bytes"); ballast != 512<<20 || resident > 128<<20 {
		t.Errorf("with %v bytes of ballast, %v are resident", ballast, resident)
	}
}

func TestTheArcadeStartsUnderALimitOnAddresses(t *testing.T) {
	t.Parallel()
	shell, err := exec.LookPath("bash")
	if err != nil || runtime.GOOS != "linux" {
		t.Skip("this needs bash on Linux")
	}
	for _, limit := range []string{"-v 1700000", "-d 400000"} {
		command := arcadeCommand(t, serveFlags(arcadetest.DataDir(t))...)
		command.Path, command.Args = shell, append([]string{shell, "-c", "ulimit " + limit + ` && exec "$0" "$@"`}, command.Args...)
		if me := spawnCommand(t, command).Connect(t, nil).Run("me", ""); me.Status != 0 {
			t.Errorf("under ulimit %s the first visitor got %+v", limit, me)
		}
	}
}

func TestAMemoryLimitWithoutItsUnitIsPointedOut(t *testing.T) {
	t.Parallel()
	command := arcadeCommand(t, serveFlags(arcadetest.DataDir(t))...)
	command.Env = append(command.Env, "GOMEMLIMIT=400")
	spawnCommand(t, command).Log.WaitFor(t, "GOMEMLIMIT is only 400 bytes")
}

func TestAFewGetInHoweverLittleMemoryIsLeft(t *testing.T) {
	t.Parallel()
	command := arcadeCommand(t, serveFlags(arcadetest.DataDir(t))...)
	command.Env = append(command.Env, "GOMEMLIMIT=4MiB")
	if me := spawnCommand(t, command).Connect(t, nil).Run("me", ""); me.Status != 0 {
		t.Errorf("the first visitor got %+v", me)
	}
}
