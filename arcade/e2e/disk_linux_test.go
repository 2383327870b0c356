package e2e_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"example.com/arcade/arcade/internal/arcadetest"
)

// onOwnDisk is a command that serves from a small file system that only it can see.
func onOwnDisk(t *testing.T, dir, afterMount string) *exec.Cmd {
	t.Helper()
	isolate := func(script string, args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), "sh", append([]string{"-ec", `mount -t tmpfs -o size=4m disk "$DIR"; ` + script}, args...)...)
		command.Env = []string{"PATH=" + os.Getenv("PATH"), "DIR=" + dir, "KEYS=" + arcadetest.DataDir(t)}
		command.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		return command
	}
	if output, err := isolate(afterMount).CombinedOutput(); err != nil {
		t.Skipf("this system gives a test no file system of its own: %v %s", err, output)
	}
	return isolate(`cp "$KEYS"/* "$DIR"; `+afterMount+`; exec "$0" "$@"`, append([]string{binaryPath(t)}, serveFlags(dir)...)...)
}

func TestPlayGoesOnWhileTheDiskIsFull(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := spawnCommand(t, onOwnDisk(t, dir, "true"))
	ballast := fmt.Sprintf("/proc/%d/root%s/ballast", server.Pid, dir)
	surviveOutage(t, &server.Endpoint,
		func() {
			if err := os.WriteFile(ballast, make([]byte, 4<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
				t.Fatalf("the disk did not fill: %v", err)
			}
		},
		func() { noError(t, os.Remove(ballast)) })
}

// A disk cannot be remounted read-only under an open database, as the kernel
// does after a fault. A file size limit of 0 fails every write in the same way.
func TestPlayGoesOnWhileTheDiskRefusesEveryWrite(t *testing.T) {
	t.Parallel()
	server := spawn(t, arcadetest.DataDir(t))
	var usual unix.Rlimit
	noError(t, unix.Prlimit(server.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	surviveOutage(t, &server.Endpoint,
		func() { noError(t, unix.Prlimit(server.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil)) },
		func() { noError(t, unix.Prlimit(server.Pid, unix.RLIMIT_FSIZE, &usual, nil)) })
}

func TestAReadOnlyDiskStopsTheStartWithOneLine(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	got := runToEnd(t, onOwnDisk(t, dir, `mount -o remount,bind,ro "$DIR"`))
	if got.Status != 1 || strings.TrimSpace(got.Stderr) != "arcade: cannot write to the data directory "+dir+": read-only file system" {
		t.Errorf("got %+v", got)
	}
}
