package e2e_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

// binaryDir is where the binary is built.
var binaryDir string

// TestMain removes the binary afterwards.
func TestMain(m *testing.M) {
	var err error
	if binaryDir, err = os.MkdirTemp("", "arcade-binary"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binaryDir) }()
	m.Run()
}

var buildBinary = sync.OnceValues(func() (string, error) {
	// A directory as the output gets each platform's own suffix.
	output, err := exec.Command("go", "build", "-o", binaryDir+string(filepath.Separator), "example.com/arcade/cmd/arcade").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("building the binary: %w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(binaryDir, "arcade"))
})

// binaryPath is the path of cmd/arcade, which is built on first use.
func binaryPath(t testing.TB) string {
	t.Helper()
	path, err := buildBinary()
	noError(t, err)
	return path
}

// arcadeCommand runs the binary in a home of its own, with no ARCADE_ variable. It
// is killed when the test ends.
func arcadeCommand(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), binaryPath(t), args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "ARCADE_") })
	command.Env = append(command.Env, "HOME="+t.TempDir(), "XDG_DATA_HOME=", "STATE_DIRECTORY=")
	return command
}

// execArcade runs the binary to its end.
func execArcade(t testing.TB, stdin string, args ...string) arcadetest.Result {
	t.Helper()
	command := arcadeCommand(t, args...)
	command.Stdin = strings.NewReader(stdin)
	return runToEnd(t, command)
}

// runToEnd runs any program to its end.
func runToEnd(t testing.TB, command *exec.Cmd) arcadetest.Result {
	t.Helper()
	var stdout, stderr arcadetest.Output
	command.Stdout, command.Stderr, command.WaitDelay = &stdout, &stderr, time.Second
	noError(t, command.Start())
	overdue := time.AfterFunc(arcadetest.Patience, func() { _ = command.Process.Kill() })
	_ = command.Wait()
	if !overdue.Stop() {
		t.Fatalf("%s did not end; it wrote:\n%s%s", command, &stdout, &stderr)
	}
	return arcadetest.Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: command.ProcessState.ExitCode()}
}

// serverProcess is `arcade serve` as a process of its own.
type serverProcess struct {
	arcadetest.Endpoint
	*os.Process

	t       testing.TB
	command *exec.Cmd
	exited  chan struct{}
}

// serveFlags are the flags that match Config. Later flags override them.
func serveFlags(dataDir string, more ...string) []string {
	return append([]string{
		"serve", "--data-dir", dataDir, "--public-address", "arcade.test",
		"--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--metrics", "127.0.0.1:0",
		"--max-sessions", "0", "--max-per-ip", "0", "--connect-rate", "0",
	}, more...)
}

// spawn serves a data directory with serveFlags, until the test ends.
func spawn(t testing.TB, dataDir string, flags ...string) *serverProcess {
	t.Helper()
	return spawnCommand(t, arcadeCommand(t, serveFlags(dataDir, flags...)...))
}

// spawnCommand starts a command that serves, and waits until it is ready.
func spawnCommand(t testing.TB, command *exec.Cmd) *serverProcess {
	t.Helper()
	p := &serverProcess{Endpoint: arcadetest.Endpoint{Banner: &arcadetest.Output{}, Log: &arcadetest.Output{}}, t: t, command: command, exited: make(chan struct{})}
	command.Stdout, command.Stderr = p.Banner, p.Log
	noError(t, command.Start())
	p.Process = command.Process
	go func() {
		defer close(p.exited)
		_ = command.Wait()
	}()
	t.Cleanup(p.Kill)
	if !p.Await(p.exited) {
		t.Fatalf("the server did not start:\n%s", p.Log)
	}
	return p
}

// Kill is kill -9, and waits.
func (p *serverProcess) Kill() {
	_ = p.Process.Kill()
	<-p.exited
}

// Stop sends SIGTERM and returns the exit status.
func (p *serverProcess) Stop() int {
	p.t.Helper()
	noError(p.t, p.Signal(syscall.SIGTERM))
	return p.Wait()
}

// Wait returns the exit status.
func (p *serverProcess) Wait() int {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), arcadetest.Patience)
	defer cancel()
	select {
	case <-p.exited:
	case <-ctx.Done():
		p.t.Fatalf("the server did not exit:\n%s", p.Log)
	}
	return p.command.ProcessState.ExitCode()
}
