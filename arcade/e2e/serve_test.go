//go:build unix

package e2e_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/hostkeys"
)

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantRefusedStart checks that a server does not start, and says why in one line.
func wantRefusedStart(t *testing.T, config arcade.Config, reasons ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), arcadetest.Patience)
	defer cancel()
	err := arcade.Serve(ctx, config)
	if err == nil || strings.Contains(err.Error(), "\n") {
		t.Fatalf("the start ended with %q, want one line", err)
	}
	for _, reason := range reasons {
		if !strings.Contains(err.Error(), reason) {
			t.Errorf("%q does not say %q", err, reason)
		}
	}
}

// wantUntouched checks that a start is refused, and changes no file.
func wantUntouched(t *testing.T, config arcade.Config, reasons ...string) {
	t.Helper()
	read := func() map[string][]byte {
		files, err := os.ReadDir(config.DataDir)
		noError(t, err)
		contents := map[string][]byte{}
		for _, file := range files {
			contents[file.Name()], err = os.ReadFile(filepath.Join(config.DataDir, file.Name()))
			noError(t, err)
		}
		return contents
	}
	before := read()
	wantRefusedStart(t, config, reasons...)
	if !maps.EqualFunc(before, read(), bytes.Equal) {
		t.Error("the refused start changed the data directory")
	}
}

// openArcadeDB is another program's hold on an arcade's database.
func openArcadeDB(t *testing.T, dataDir string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", "file:"+filepath.Join(dataDir, "arcade.db")+"?_busy_timeout=10000")
	noError(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestAFreshServerMakesItsKeysAndSaysHowToConnect(t *testing.T) {
	t.Parallel()
	command := arcadeCommand(t, "SERVE", "--listen", "127.0.0.1:0")
	home, workingDir := t.TempDir(), t.TempDir()
	command.Dir, command.Env = workingDir, append(command.Env, "HOME="+home)
	server := spawnCommand(t, command)

	host, err := os.Hostname()
	noError(t, err)
	_, port, _ := net.SplitHostPort(server.Address)
	if want := "ssh -p " + port + " " + host + "\n"; !strings.Contains(server.Banner.String(), want) {
		t.Errorf("the banner lacks %q:\n%s", want, server.Banner)
	}
	config := arcadetest.ClientConfig(nil)
	config.HostKeyCallback = func(_ string, _ net.Addr, key ssh.PublicKey) error {
		if got := ssh.FingerprintSHA256(key); got != server.Fingerprint {
			return fmt.Errorf("the host key is %s, and the banner says %s", got, server.Fingerprint)
		}
		return nil
	}
	socket, err := net.Dial("tcp", server.Address)
	noError(t, err)
	client, err := arcadetest.Handshake(socket, config)
	noError(t, err)
	arcadetest.Adopt(t, client).Output("me")

	for _, name := range append(hostkeys.Files(), "arcade.db") {
		if file, err := os.Stat(filepath.Join(home, ".local/share/arcade", name)); err != nil || file.Mode().Perm() != 0o600 {
			t.Errorf("%s is missing or not private: %v", name, err)
		}
	}
	if strays, _ := os.ReadDir(workingDir); len(strays) > 0 {
		t.Errorf("%s was left in the working directory", strays[0].Name())
	}
}

func TestEveryFlagOfServeIsAVariable(t *testing.T) {
	t.Parallel()
	flags := 0
	help := execArcade(t, "", "help", "serve")
	for word := range strings.FieldsSeq(help.Stdout) {
		if flag, is := strings.CutPrefix(word, "--"); is && flag != "help" {
			flag, _, _ = strings.Cut(flag, "=")
			if variable := "($ARCADE_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_")) + ")"; !strings.Contains(help.Stdout, variable) {
				t.Errorf("--%s has no %s", flag, variable)
			}
			flags++
		}
	}
	if flags < 18 || help.Status != 0 {
		t.Errorf("the help lists %d flags: %+v", flags, help)
	}

	command := arcadeCommand(t, "serve", "--name", "The \x1b[2JFlag")
	command.Env = append(command.Env, "ARCADE_LISTEN=127.0.0.1:0", "ARCADE_DATA_DIR="+arcadetest.DataDir(t), "ARCADE_NAME=Variable",
		"ARCADE_PUBLIC_ADDRESS=arcade.test:2200", "ARCADE_LOG_FORMAT=JSON", "ARCADE_MAX_SESSIONS=", "ARCADE_IDLE_TIMEOUT= ")
	server := spawnCommand(t, command)
	if banner := server.Banner.String(); !strings.HasPrefix(banner, "The ?[2JFlag is open") || !strings.Contains(banner, "ssh -p 2200 arcade.test") {
		t.Errorf("the banner is %q", banner)
	}
	server.Connect(t, nil).Run("guess", "1234\n")
	if status := server.Stop(); status != 0 {
		t.Errorf("exit status %d", status)
	}
	server.Log.WaitFor(t, `"msg":"a player left"`)
	for line := range strings.Lines(server.Log.String()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("the log line %q is not JSON", line)
		}
	}
}

func TestTheBinaryTellsBadUsageFromFailure(t *testing.T) {
	t.Parallel()
	taken := arcadetest.Start(t)
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"sevre"}, 2, `did you mean "serve"`},
		{[]string{"serve", "--colour"}, 2, "unknown flag --colour"},
		{[]string{"serve", "--idle-timeout", "soon"}, 2, "--idle-timeout"},
		{[]string{"serve", "--max-sessions=-1"}, 2, "--max-sessions is -1"},
		{serveFlags(t.TempDir(), "--listen", taken.Address), 1, "address already in use; choose another address with --listen"},
		{serveFlags(t.TempDir(), "--metrics", taken.Address), 1, "with --metrics"},
		{serveFlags(taken.Config.DataDir), 1, "is in use by another arcade"},
		{serveFlags(filepath.Join(taken.Config.DataDir, "arcade.db", "data")), 1, "cannot write to the data directory"},
		{serveFlags(t.TempDir(), "--admins", "absent.txt"), 1, "absent.txt"},
		{serveFlags(t.TempDir(), "--blocked-words", "absent.txt"), 1, "absent.txt"},
	} {
		got := execArcade(t, "", c.args...)
		if got.Status != c.status || !strings.Contains(got.Stderr, c.says) || got.Stdout != "" || strings.Count(got.Stderr, "\n") != c.status {
			t.Errorf("%q: got %+v, want status %d and %q", c.args, got, c.status, c.says)
		}
	}
	taken.Connect(t, nil).Output("me")
}

func TestABadDatabaseStopsTheStartAndIsLeftAlone(t *testing.T) {
	t.Parallel()
	for reason, spoil := range map[string]func(t *testing.T, dir string){
		"damaged": func(t *testing.T, dir string) {
			path := filepath.Join(dir, "arcade.db")
			content, err := os.ReadFile(path)
			noError(t, err)
			copy(content[len(content)/2:], bytes.Repeat([]byte("rot"), 8000))
			noError(t, os.WriteFile(path, content, 0o600))
		},
		"newer version": func(t *testing.T, dir string) {
			db := openArcadeDB(t, dir)
			_, err := db.Exec(`INSERT INTO arcade_migrations (version_id, is_applied) VALUES (999, true)`)
			noError(t, err)
			noError(t, db.Close())
		},
	} {
		t.Run(reason, func(t *testing.T) {
			server := arcadetest.Start(t)
			server.Connect(t, arcadetest.NewKey(t)).Output("name Ada")
			server.Stop()
			spoil(t, server.Config.DataDir)
			wantUntouched(t, server.Config, reason, "arcade.db")
		})
	}
}

func TestHostKeysChangeOnlyWhenTheHostSaysSo(t *testing.T) {
	t.Parallel()
	server, key := arcadetest.Start(t), arcadetest.NewKey(t)
	server.Connect(t, key).Output("name Ada")
	known := server.Fingerprint
	server.Stop()
	path := filepath.Join(server.Config.DataDir, hostkeys.Files()[0])

	noError(t, os.WriteFile(path, []byte("not a key"), 0o600))
	server.Config.NewHostKeys = true
	wantUntouched(t, server.Config, path)

	noError(t, os.Remove(path))
	server.Config.NewHostKeys = false
	wantUntouched(t, server.Config, known, "--new-host-keys")

	server.Config.NewHostKeys = true
	server.Restart()
	server.Log.WaitFor(t, "the host keys have changed")
	renewed := server.Fingerprint
	server.Config.NewHostKeys = false
	server.Restart()
	if renewed == known || server.Fingerprint != renewed {
		t.Errorf("the host key went from %s to %s to %s", known, renewed, server.Fingerprint)
	}
	if me := server.Connect(t, key).Output("me"); !strings.Contains(me, "Ada") {
		t.Errorf("the player was lost with the key:\n%s", me)
	}
}

func TestSIGHUPReadsTheAdminsAgainUnlessTheFileIsBad(t *testing.T) {
	t.Parallel()
	first, second, file := arcadetest.NewKey(t), arcadetest.NewKey(t), filepath.Join(t.TempDir(), "admins")
	noError(t, os.WriteFile(file, ssh.MarshalAuthorizedKey(first.PublicKey()), 0o600))
	server := spawn(t, arcadetest.DataDir(t), "--admins", file)
	wantAdmin := func(admin, other ssh.Signer) {
		t.Helper()
		server.Connect(t, admin).Output("admin status")
		if got := server.Connect(t, other).Run("admin status", ""); got.Status != 1 {
			t.Errorf("somebody who is no admin got %+v", got)
		}
	}
	reload := func(content []byte, logged string) {
		t.Helper()
		noError(t, os.WriteFile(file, content, 0o600))
		noError(t, server.Signal(syscall.SIGHUP))
		server.Log.WaitFor(t, logged)
	}
	wantAdmin(first, second)
	reload(append(ssh.MarshalAuthorizedKey(second.PublicKey()), "oops\n"...), "line 2")
	wantAdmin(first, second)
	reload(ssh.MarshalAuthorizedKey(second.PublicKey()), "reloaded the admins")
	wantAdmin(second, first)
}
