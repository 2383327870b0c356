package e2e_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestProgressShowsOnATerminalOnly(t *testing.T) {
	t.Parallel()
	server := arcadetest.Start(t)
	solveHands(t, server.Connect(t, arcadetest.NewKey(t)), 1)
	for shows, args := range map[string][]string{
		"Replaying 1 run: ":      {"verify"},
		"Copying the database: ": {"backup", "--force", filepath.Join(t.TempDir(), "backup")},
		"Packing the backup: ":   {"backup", "-"},
	} {
		args = append(args, "--data-dir", server.Config.DataDir)
		if piped := execArcade(t, "", args...); piped.Status != 0 || strings.Contains(piped.Stdout+piped.Stderr, shows) {
			t.Errorf("%v on a pipe gave status %d and %q", args, piped.Status, piped.Stderr)
		}
		window, line, err := pty.Open()
		noError(t, err)
		command := arcadeCommand(t, args...)
		command.Env, command.Stderr = append(command.Env, "TERM=xterm"), line
		noError(t, command.Run())
		noError(t, line.Close())
		shown, _ := io.ReadAll(window) // a terminal ends with an error
		noError(t, window.Close())
		if last := string(shown[strings.LastIndex(string(shown), "\x1b[K\r")+1:]); !strings.Contains(string(shown), shows) || !strings.Contains(last, "\r\x1b[K") {
			t.Errorf("%v showed %q; want %q, and that erased", args, shown, shows)
		}
	}
}
