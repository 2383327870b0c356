package e2e_test

import (
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/arcadetest"
)

// localGame starts a game of Guess on pipes, and waits until it has answered a guess.
func localGame(t *testing.T, dir string) (*exec.Cmd, io.WriteCloser) {
	t.Helper()
	game, output := arcadeCommand(t, "play", "guess", "--mode", "marathon", "--json", "--data-dir", dir), &arcadetest.Output{}
	game.Stdout, game.Stderr = output, output
	input, err := game.StdinPipe()
	succeed(t, err)
	succeed(t, game.Start())
	_, err = io.WriteString(input, "0123\n")
	succeed(t, err)
	output.WaitFor(t, "feedback")
	return game, input
}

func TestLocalPlayInLineMode(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not yet there")
	played := execArcade(t, "1123\r\n0123\r\nquit", "PLAY", "guess", "--data-dir", dir, "--seed", "7")
	expectExit(t, played, 0, "1 is there twice", "0123")
	if strings.ContainsAny(played.Stdout, "\x1b\r") || played.Stderr != "" {
		t.Errorf("a pipe got more than plain lines: %+v", played)
	}
	expectExit(t, execArcade(t, "", "play", "--data-dir="+dir, "name", "Ada"), 0)
	me := arcadeCommand(t, "play", "me", "--json")
	me.Env = append(me.Env, "ARCADE_DATA_DIR="+dir)
	expectExit(t, runToEnd(t, me), 0, `"name":"Ada"`, `"guest":false`)
	expectExit(t, execArcade(t, "", "verify", "--data-dir", dir), 0, "1 run in "+dir)
	if files := filesIn(t, dir); !slices.Equal(files, []string{"local.db"}) {
		t.Errorf("the directory holds %v", files)
	}
	expectExit(t, execArcade(t, "", "play", "pong"), 2, "pong")
	expectExit(t, execArcade(t, "", "play", "guess", "--data-dir"), 2, "--data-dir")
	expectExit(t, execArcade(t, "", "play", "--data-dir", filepath.Join(dir, "local.db")), 1, "data directory")
}

func TestLocalGamesShareADirectoryWithEachOtherAndAServer(t *testing.T) {
	server := arcadetest.Start(t)
	dir := server.Config.DataDir
	first, firstInput := localGame(t, dir)
	second, secondInput := localGame(t, dir)
	succeed(t, firstInput.Close())
	succeed(t, secondInput.Close())
	succeed(t, first.Wait())
	succeed(t, second.Wait())
	if history := execArcade(t, "", "play", "history", "--json", "--data-dir", dir); strings.Count(history.Stdout, `"run"`) != 2 {
		t.Errorf("the local history is %+v", history)
	}
	home := t.TempDir()
	archive := execArcade(t, "", "backup", "-", "--data-dir", dir)
	expectExit(t, execArcade(t, archive.Stdout, "restore", "-", "--data-dir", home), 0)
	expectExit(t, execArcade(t, "", "verify", "--data-dir", home), 0, "0 runs")
}

func TestSolveAndCheckNeedNoData(t *testing.T) {
	home := t.TempDir()
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"solve", "3", "3", "8", "8"}, 0, "8/(3-8/3)\n"},
		{[]string{"solve", "--json", "1", "1", "1", "1"}, 1, `"solutions":[]`},
		{[]string{"solve", "3", "3"}, 2, "cards"},
		{[]string{"check", "8 / (3 - 8/3)", "3", "3", "8", "8", "--json"}, 0, `"right"`},
		{[]string{"check", "3+3+8+8", "3", "3", "8", "8"}, 1, "22"},
		{[]string{"check", "-3+3", "3", "3", "8", "8"}, 2, ""},
	} {
		command := arcadeCommand(t, c.args...)
		command.Env = append(command.Env, "HOME="+home)
		expectExit(t, runToEnd(t, command), c.status, c.says)
	}
	if left := filesIn(t, home); len(left) > 0 {
		t.Errorf("they created %v", left)
	}
}
