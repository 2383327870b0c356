//go:build unix

package e2e_test

import (
	"crypto/ed25519"
	"encoding/pem"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
)

// desk is a player's machine, with real clients and none of the tester's settings.
type desk struct {
	*testing.T
	server     *arcadetest.Server
	home, port string
}

func newDesk(t *testing.T, tweaks ...func(*arcade.Config)) desk {
	t.Helper()
	server := arcadetest.Start(t, tweaks...)
	_, port, _ := net.SplitHostPort(server.Address)
	// The path of a control socket must be short.
	home, err := os.MkdirTemp("", "desk")
	noError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	return desk{t, server, home, port}
}

func (d desk) command(program string, args ...string) *exec.Cmd {
	d.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "true" {
		d.Skipf("%s is not installed", program)
	}
	command := exec.CommandContext(d.Context(), program, args...)
	command.Dir, command.Env = d.home, []string{"HOME=" + d.home, "PATH=" + os.Getenv("PATH"), "TERM=xterm-256color"}
	return command
}

func (d desk) run(command *exec.Cmd, stdin string) arcadetest.Result {
	d.Helper()
	command.Stdin = strings.NewReader(stdin)
	return runToEnd(d.T, command)
}

func (d desk) succeed(command *exec.Cmd) string {
	d.Helper()
	got := d.run(command, "")
	if got.Status != 0 {
		d.Fatalf("%s: %+v", command, got)
	}
	return got.Stdout
}

// newKey writes a key in OpenSSH's format.
func (d desk) newKey(name string) (path string, key ssh.Signer) {
	d.Helper()
	_, private, err := ed25519.GenerateKey(nil)
	noError(d, err)
	block, err := ssh.MarshalPrivateKey(private, "")
	noError(d, err)
	key, err = ssh.NewSignerFromKey(private)
	noError(d, err)
	path = filepath.Join(d.home, name)
	noError(d, os.WriteFile(path, pem.EncodeToMemory(block), 0o600))
	return path, key
}

func (d desk) openSSHOptions() []string {
	options := []string{"-F", "none"}
	for _, option := range []string{
		"Port=" + d.port, "StrictHostKeyChecking=accept-new", "UserKnownHostsFile=" + filepath.Join(d.home, "known_hosts"),
		"IdentityFile=" + filepath.Join(d.home, "absent"), "IdentityAgent=none",
	} {
		options = append(options, "-o", option)
	}
	return options
}

func (d desk) ssh(args ...string) *exec.Cmd {
	d.Helper()
	return d.command("ssh", append(d.openSSHOptions(), args...)...)
}

const target = arcadetest.Login + "@127.0.0.1"

// interact starts a client on a real terminal, whose keys the test presses.
func (d desk) interact(command *exec.Cmd) (press func(string), output *arcadetest.Output) {
	d.Helper()
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 24, Cols: 80})
	noError(d, err)
	output = &arcadetest.Output{}
	go func() { _, _ = io.Copy(output, terminal) }()
	d.Cleanup(func() {
		_ = command.Wait()
		_ = terminal.Close()
	})
	return func(text string) {
		_, err := terminal.WriteString(text)
		noError(d, err)
	}, output
}

func TestRealClientsPlayToTheEndWithAKeyAndWithout(t *testing.T) {
	t.Parallel()
	for name, client := range map[string]func(d desk, key string, args ...string) *exec.Cmd{
		"OpenSSH": func(d desk, key string, args ...string) *exec.Cmd {
			if key != "" {
				args = append([]string{"-i", key}, args...)
			}
			return d.ssh(args...)
		},
		"plink": func(d desk, key string, args ...string) *exec.Cmd {
			if key != "" {
				d.succeed(d.command("puttygen", key, "-o", key+".ppk"))
				args = append([]string{"-i", key + ".ppk"}, args...)
			}
			return d.command("plink", append([]string{"-batch", "-noagent", "-P", d.port, "-hostkey", d.server.Fingerprint}, args...)...)
		},
		"dbclient": func(d desk, key string, args ...string) *exec.Cmd {
			if key != "" {
				d.succeed(d.command("dropbearconvert", "openssh", "dropbear", key, key+".db"))
				args = append([]string{"-i", key + ".db"}, args...)
			}
			return d.command("dbclient", append([]string{"-y", "-y", "-p", d.port}, args...)...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDesk(t)
			path, key := d.newKey("key")
			for _, identity := range []string{path, ""} {
				got := d.run(client(d, identity, target, "guess --json"), fiveGuesses)
				if over := overIn(got.Stdout); got.Status != 0 || over.Text("run") == "" || strings.Count(got.Stdout, `"feedback"`) != 5 {
					t.Errorf("with the key %q: %+v", identity, got)
				}
				me := d.succeed(client(d, identity, target, "me --json"))
				if known := strings.Contains(me, ssh.FingerprintSHA256(key.PublicKey())); known != (identity != "") {
					t.Errorf("with the key %q, I am %s", identity, me)
				}
				wantRefusal(t, d.run(client(d, identity, target, "nonsense"), ""), 2, "nonsense")
				d.playOnScreen(client(d, identity, "-t", target, "guess"))
			}
		})
	}
}

// playOnScreen plays the full-screen Guess to its end, and leaves.
func (d desk) playOnScreen(client *exec.Cmd) {
	d.Helper()
	const ended = `arcade_runs_total{game="guess",mode="classic"}`
	before := d.server.Metric(d, ended)
	press, output := d.interact(client)
	output.WaitFor(d, "Guess")
	press(strings.ReplaceAll(fiveGuesses, "\n", "\r"))
	arcadetest.Eventually(d, "the game to end", func() bool { return d.server.Metric(d, ended) > before })
	press(arcadetest.CtrlC)
	output.WaitFor(d, "\x1b[?1049l")
	if err := client.Wait(); err != nil {
		d.Errorf("%s: %v", client, err)
	}
}

func TestOpenSSHWithSeveralKeysIsTheFirstThatSigns(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	// The first is offered, but its passphrase is never given.
	_, private, _ := ed25519.GenerateKey(nil)
	block, err := ssh.MarshalPrivateKeyWithPassphrase(private, "", []byte("forgotten"))
	noError(t, err)
	locked := filepath.Join(d.home, "locked")
	noError(t, os.WriteFile(locked, pem.EncodeToMemory(block), 0o600))
	path, key := d.newKey("first")
	args := []string{"-o", "BatchMode=yes", "-i", locked, "-i", path}
	for name := range strings.FieldsSeq("a b c d e f g h") {
		spare, _ := d.newKey(name)
		args = append(args, "-i", spare)
	}
	run := overIn(d.run(d.ssh(append(args, target, "guess --json")...), fiveGuesses).Stdout).Text("run")
	if history := d.server.Connect(t, key).Output("history"); run == "" || !strings.Contains(history, run) {
		t.Errorf("the run %q is not in the signer's history:\n%s", run, history)
	}
}

func TestOpenSSHSharesOneConnection(t *testing.T) {
	t.Parallel()
	for _, withKey := range []bool{true, false} {
		d := newDesk(t, func(c *arcade.Config) { c.ConnectRate = 1 })
		shared := []string{"-S", filepath.Join(d.home, "control")}
		if path, _ := d.newKey("key"); withKey {
			shared = append(shared, "-i", path)
		}
		over := func(args ...string) *exec.Cmd { return d.ssh(slices.Concat(shared, args)...) }
		press, first := d.interact(over("-M", target, "guess --json"))
		first.WaitFor(t, `"secret"`)

		lobby := over(target)
		_, shown := d.interact(lobby)
		shown.WaitFor(t, "Snake")
		noError(t, lobby.Process.Kill())
		arcadetest.Eventually(t, "the lobby's session to end", func() bool {
			// An idle master passes the news on only when something else wakes it.
			d.succeed(over(target, "live"))
			return d.server.Metric(t, "arcade_sessions") == 1
		})

		d.playOnScreen(over("-t", target, "guess"))
		if history := d.succeed(over(target, "history --json")); strings.Count(history, `"run"`) != 1 {
			t.Errorf("the sessions are not one player: %s", history)
		}
		// One connection is all that the rate allows, and OpenSSH shows why.
		wantRefusal(t, d.run(d.ssh(target, "me"), ""), 255, "the most is 1 a minute")
		press(fiveGuesses)
		first.WaitFor(t, `"over"`)
	}
}

func TestOpenSSHCanForwardAndCopyNothing(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	wantRefusal(t, d.run(d.ssh("-W", d.server.Address, target), ""), 255, "it forwards nothing")
	wantRefusal(t, d.run(d.ssh("-o", "ExitOnForwardFailure=yes", "-R", "0:"+d.server.Address, target, "me"), ""), 255, "forwarding failed")
	wantRefusal(t, d.run(d.command("sftp", append(d.openSSHOptions(), target)...), ""), 255, "subsystem request failed")
	file, _ := d.newKey("file")
	for _, protocol := range []string{"-O", "-s"} {
		got := d.run(d.command("scp", append(d.openSSHOptions(), protocol, file, target+":"+file+".copy")...), "")
		if _, err := os.Stat(file + ".copy"); got.Status == 0 || err == nil {
			t.Errorf("scp %s: %+v", protocol, got)
		}
	}
}

func TestEachTerminalGetsWhatItCanShow(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	colour := regexp.MustCompile(`\x1b\[(\d+;)*([349][0-8]|10[0-7])[;m]`)
	for term, want := range map[string]struct{ screen, colour, ascii bool }{
		"xterm-256color": {screen: true, colour: true},
		"screen":         {screen: true, colour: true},
		"linux":          {screen: true, colour: true},
		"vt100":          {screen: true, ascii: true},
		"dumb":           {},
	} {
		player := server.Connect(t, arcadetest.NewKey(t))
		screen := player.ScreenOn(arcadetest.Terminal{Term: term}, "guess")
		screen.WaitFor("Guess")
		screen.Press(strings.ReplaceAll(fiveGuesses, "\n", "\r"))
		arcadetest.Eventually(t, "the run on "+term, func() bool { return strings.Contains(player.Output("history --json"), `"run"`) })
		if want.screen {
			screen.Press(arcadetest.CtrlC)
		}
		status, raw := screen.Wait(), screen.Raw()
		ascii := !strings.ContainsFunc(raw, func(r rune) bool { return r > '~' })
		if status != 0 || strings.Contains(raw, "\x1b") != want.screen || colour.MatchString(raw) != want.colour || want.ascii && !ascii {
			t.Errorf("%s: status %d; want %+v of %.3000q", term, status, want, raw)
		}
	}
	if got := server.Connect(t, nil).Run("guess", fiveGuesses); got.Status != 0 || strings.ContainsAny(got.Stdout, "\x1b\r") {
		t.Errorf("with no terminal: %+v", got)
	}
}
