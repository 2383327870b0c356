package arcadetest

import (
	"context"
	"errors"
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
)

// binaryDir is where Main lets the binary be built.
var binaryDir string

// Main is the TestMain of a package that uses [Binary]. It removes the binary afterwards.
func Main(m *testing.M) {
	var err error
	if binaryDir, err = os.MkdirTemp("", "arcade-binary"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(binaryDir) }()
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	if binaryDir == "" {
		return "", errors.New("this package's TestMain must call arcadetest.Main")
	}
	// A directory as the output gets each platform's own suffix.
	output, err := exec.Command("go", "build", "-o", binaryDir+string(filepath.Separator), "example.com/arcade/cmd/arcade").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("building the binary: %w\n%s", err, output)
	}
	return exec.LookPath(filepath.Join(binaryDir, "arcade"))
})

// Binary is the path of cmd/arcade, which is built on first use.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	check(t, err)
	return path
}

// Command runs the binary in a home of its own, with no ARCADE_ variable. It
// is killed when the test ends.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), Binary(t), args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "ARCADE_") })
	command.Env = append(command.Env, "HOME="+t.TempDir(), "XDG_DATA_HOME=", "STATE_DIRECTORY=")
	return command
}

// Exec runs the binary to its end.
func Exec(t testing.TB, stdin string, args ...string) Result {
	t.Helper()
	command := Command(t, args...)
	command.Stdin = strings.NewReader(stdin)
	return Finish(t, command)
}

// Finish runs any program to its end.
func Finish(t testing.TB, command *exec.Cmd) Result {
	t.Helper()
	var stdout, stderr Output
	command.Stdout, command.Stderr, command.WaitDelay = &stdout, &stderr, time.Second
	check(t, command.Start())
	overdue := time.AfterFunc(Patience, func() { _ = command.Process.Kill() })
	_ = command.Wait()
	if !overdue.Stop() {
		t.Fatalf("%s did not end; it wrote:\n%s%s", command, &stdout, &stderr)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Status: command.ProcessState.ExitCode()}
}

// Process is `arcade serve` as a process of its own.
type Process struct {
	Endpoint
	*os.Process

	t       testing.TB
	command *exec.Cmd
	exited  chan struct{}
}

// ServeFlags are the flags that match [Config]. Later flags override them.
func ServeFlags(dataDir string, more ...string) []string {
	return append([]string{
		"serve", "--data-dir", dataDir, "--public-address", "arcade.test",
		"--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--metrics", "127.0.0.1:0",
		"--max-sessions", "0", "--max-per-ip", "0", "--connect-rate", "0",
	}, more...)
}

// Spawn serves a data directory with [ServeFlags], until the test ends.
func Spawn(t testing.TB, dataDir string, flags ...string) *Process {
	t.Helper()
	return SpawnCommand(t, Command(t, ServeFlags(dataDir, flags...)...))
}

// SpawnCommand starts a command that serves, and waits until it is ready.
func SpawnCommand(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Endpoint: Endpoint{Banner: &Output{}, Log: &Output{}}, t: t, command: command, exited: make(chan struct{})}
	command.Stdout, command.Stderr = p.Banner, p.Log
	check(t, command.Start())
	p.Process = command.Process
	go func() {
		defer close(p.exited)
		_ = command.Wait()
	}()
	t.Cleanup(p.Kill)
	if !p.await(p.exited) {
		t.Fatalf("the server did not start:\n%s", p.Log)
	}
	return p
}

// Kill is kill -9, and waits.
func (p *Process) Kill() {
	_ = p.Process.Kill()
	<-p.exited
}

// Stop sends SIGTERM and returns the exit status.
func (p *Process) Stop() int {
	p.t.Helper()
	check(p.t, p.Signal(syscall.SIGTERM))
	return p.Wait()
}

// Wait returns the exit status.
func (p *Process) Wait() int {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	select {
	case <-p.exited:
	case <-ctx.Done():
		p.t.Fatalf("the server did not exit:\n%s", p.Log)
	}
	return p.command.ProcessState.ExitCode()
}
