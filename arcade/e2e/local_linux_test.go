package e2e_test

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"example.com/arcade/arcade/internal/arcadetest"
)

const (
	enterAltScreen = "\x1b[?1049h"
	leaveAltScreen = "\x1b[?1049l"
)

// localTerminal is `arcade play` on a real pseudo-terminal of 80×24.
type localTerminal struct {
	*exec.Cmd
	t           *testing.T
	keys, line  *os.File
	shown       arcadetest.Output
	modesBefore unix.Termios
}

func playOnTerminal(t *testing.T, args ...string) *localTerminal {
	t.Helper()
	l := &localTerminal{Cmd: arcadeCommand(t, append([]string{"play"}, args...)...), t: t}
	var err error
	l.keys, l.line, err = pty.Open()
	succeed(t, err)
	t.Cleanup(func() { _, _ = l.line.Close(), l.keys.Close() })
	l.resize(80, 24)
	l.modesBefore = l.modes()
	l.Env = append(l.Env, "TERM=xterm-256color", "LC_ALL=C.UTF-8")
	l.Stdin, l.Stdout, l.Stderr = l.line, l.line, l.line
	l.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	succeed(t, l.Start())
	go func() { _, _ = io.Copy(&l.shown, l.keys) }()
	return l
}

func (l *localTerminal) modes() unix.Termios {
	modes, err := unix.IoctlGetTermios(int(l.line.Fd()), unix.TCGETS)
	succeed(l.t, err)
	return *modes
}

func (l *localTerminal) resize(columns, rows uint16) {
	succeed(l.t, pty.Setsize(l.line, &pty.Winsize{Cols: columns, Rows: rows}))
}

func (l *localTerminal) press(keys string) {
	_, err := io.WriteString(l.keys, keys)
	succeed(l.t, err)
}

// awaitExit checks that the terminal is left as it was found.
func (l *localTerminal) awaitExit() {
	l.t.Helper()
	overdue := time.AfterFunc(arcadetest.Patience, func() { _ = l.Process.Kill() })
	defer overdue.Stop()
	_ = l.Wait()
	if !l.ProcessState.Exited() || l.modes() != l.modesBefore {
		l.t.Fatalf("%v, with the modes %+v, which were %+v; it showed %q", l.ProcessState, l.modes(), l.modesBefore, &l.shown)
	}
	if strings.Contains(l.shown.String(), enterAltScreen) {
		l.shown.WaitFor(l.t, leaveAltScreen)
	}
}

func TestLocalPlayOnATerminal(t *testing.T) {
	for name, leave := range map[string]os.Signal{
		"Ctrl-C": nil, "SIGTERM": syscall.SIGTERM, "SIGHUP": syscall.SIGHUP, "SIGQUIT": syscall.SIGQUIT,
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			local := playOnTerminal(t, "guess", "--seed", "7", "--data-dir", dir)
			local.shown.WaitFor(t, enterAltScreen)
			if local.modes().Lflag&(unix.ECHO|unix.ICANON) != 0 {
				t.Error("the terminal is not in raw mode")
			}
			local.press("0123\r")
			local.shown.WaitFor(t, "1B0A")
			if leave == nil {
				local.press(arcadetest.CtrlC)
			} else {
				succeed(t, local.Process.Signal(leave))
			}
			local.awaitExit()
			expectExit(t, execArcade(t, "", "verify", "--data-dir", dir), 0, "1 run in")
		})
	}
}

func TestLocalPlayFollowsTheWindow(t *testing.T) {
	local := playOnTerminal(t)
	local.shown.WaitFor(t, "Snake")
	local.resize(30, 8)
	local.shown.WaitFor(t, "Enlarge")
	local.press(arcadetest.CtrlC)
	local.awaitExit()
}

func TestLocalPlainPlayOnATerminal(t *testing.T) {
	local := playOnTerminal(t, "guess", "--plain")
	local.shown.WaitFor(t, "\r\n")
	local.press("1123\r")
	local.shown.WaitFor(t, "1 is there twice")
	local.press("quit\r")
	local.awaitExit()
	if shown := local.shown.String(); strings.Contains(shown, "\x1b") || local.ProcessState.ExitCode() != 0 {
		t.Errorf("%v; it showed %q", local.ProcessState, shown)
	}
}

func TestLocalPlayOnPipesSavesOnASignal(t *testing.T) {
	dir := t.TempDir()
	game, _ := localGame(t, dir)
	succeed(t, game.Process.Signal(os.Interrupt))
	_ = game.Wait()
	expectExit(t, execArcade(t, "", "verify", "--data-dir", dir), 0, "1 run in")
}
