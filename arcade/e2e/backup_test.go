package e2e_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/backup"
	"example.com/arcade/hostkeys"
)

// regular plays short runs without a break, and notes those that the server acknowledges.
type regular struct {
	key  ssh.Signer
	mu   sync.Mutex
	runs []string
}

func (r *regular) acknowledged() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.runs)
}

// keepPlaying sets a regular going until stop, or the end of the test.
func keepPlaying(t *testing.T, server *arcadetest.Endpoint) (r *regular, stop func()) {
	t.Helper()
	r = &regular{key: arcadetest.NewKey(t)}
	client := server.Connect(t, r.key)
	var playing sync.WaitGroup
	playing.Go(func() {
		for {
			session, err := client.NewSession()
			if err != nil {
				return
			}
			session.Stdin = strings.NewReader("0123\nquit\n")
			events, _ := session.Output("guess --json")
			for line := range bytes.Lines(events) {
				var event arcadetest.Event
				if json.Unmarshal(line, &event) == nil && event.Text("run") != "" {
					r.mu.Lock()
					r.runs = append(r.runs, event.Text("run"))
					r.mu.Unlock()
				}
			}
		}
	})
	stop = func() {
		_ = client.Close()
		playing.Wait()
	}
	t.Cleanup(stop)
	return r, stop
}

// playsOn waits until some more runs are acknowledged.
func (r *regular) playsOn(t *testing.T) {
	t.Helper()
	before := len(r.acknowledged())
	arcadetest.Eventually(t, "more runs to be saved", func() bool { return len(r.acknowledged()) >= before+3 })
}

func expectRunsKept(t *testing.T, server *arcadetest.Endpoint, key ssh.Signer, runs []string) {
	t.Helper()
	player := server.Connect(t, key)
	for _, run := range runs {
		if result := player.Run("replay --json "+run, ""); result.Status != 0 {
			t.Fatalf("the acknowledged run %s is lost: %+v", run, result)
		}
	}
}

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestBackupWhilePlayingAndRestore(t *testing.T) {
	server := arcadetest.Start(t)
	dir, file := server.Config.DataDir, filepath.Join(t.TempDir(), "my backup")
	ada := server.Connect(t, arcadetest.NewKey(t))
	ada.Output("name Ada")
	solveHands(t, ada, 3)
	boards := ada.Output("top 24 --bots --json")
	busy, stop := keepPlaying(t, &server.Endpoint)
	busy.playsOn(t)
	saved := busy.acknowledged()

	expectExit(t, execArcade(t, "", "backup", file, "--data-dir", dir), 0, dir)
	busy.playsOn(t)
	stop()
	info, err := os.Stat(file)
	succeed(t, err)
	if beside := filesIn(t, filepath.Dir(file)); len(beside) != 1 || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the backup has mode %v, among %v", info.Mode(), beside)
	}

	home := filepath.Join(t.TempDir(), "new", "home")
	expectExit(t, execArcade(t, "", "restore", file, "--data-dir", home), 0, home)
	restored := arcadetest.Start(t, func(c *arcade.Config) { c.DataDir = home })
	if restored.Fingerprint != server.Fingerprint {
		t.Errorf("the host key was %s and is %s", server.Fingerprint, restored.Fingerprint)
	}
	again := restored.Connect(t, ada.Key)
	if got := again.Output("top 24 --bots --json"); got != boards || !strings.Contains(again.Output("me"), "Ada") {
		t.Errorf("the boards were %s and are %s", boards, got)
	}
	expectRunsKept(t, &restored.Endpoint, busy.key, saved)
	expectExit(t, execArcade(t, "", "verify", "--data-dir", home), 0, "every score is right")
}

func TestBackupThroughAPipe(t *testing.T) {
	server := arcadetest.Start(t)
	solveHands(t, server.Connect(t, nil), 1)
	archive, home := execArcade(t, "", "backup", "-", "--data-dir", server.Config.DataDir), t.TempDir()
	expectExit(t, execArcade(t, archive.Stdout, "restore", "-", "--data-dir", home), 0)
	expectExit(t, execArcade(t, "", "verify", "--data-dir", home), 0, "1 run in")
}

func TestBackupOverwritesNothingUnasked(t *testing.T) {
	server := arcadetest.Start(t)
	dir, file := server.Config.DataDir, filepath.Join(t.TempDir(), "file")
	succeed(t, os.WriteFile(file, []byte("precious"), 0o600))
	expectExit(t, execArcade(t, "", "backup", file, "--data-dir", dir), 1, "--force")
	if kept, _ := os.ReadFile(file); string(kept) != "precious" {
		t.Fatalf("the file now holds %.20q", kept)
	}
	expectExit(t, execArcade(t, "", "backup", filepath.Join(dir, "arcade.db"), "--force", "--data-dir", dir), 1, "own files")
	expectExit(t, execArcade(t, "", "backup", t.TempDir(), "--force", "--data-dir", dir), 1, "not a plain file")
	expectExit(t, execArcade(t, "", "backup", file, "--force", "--data-dir", dir), 0)
	expectExit(t, execArcade(t, "", "restore", file, "--data-dir", t.TempDir()), 0)

	succeed(t, os.Remove(filepath.Join(dir, hostkeys.Files()[0])))
	expectExit(t, execArcade(t, "", "backup", file, "--force", "--data-dir", dir), 1, server.Fingerprint, "missing")
}

func TestRestoreRefuses(t *testing.T) {
	server := arcadetest.Start(t)
	dir, file := server.Config.DataDir, filepath.Join(t.TempDir(), "backup")
	succeed(t, arcade.Backup(t.Context(), arcade.Data{Dir: dir}, file, false))
	expectExit(t, execArcade(t, "", "restore", file, "--data-dir", dir), 1, "in use")
	server.Stop()
	expectExit(t, execArcade(t, "", "restore", file, "--data-dir", dir), 1, "not empty")

	whole, err := os.ReadFile(file)
	succeed(t, err)
	archiveOf := func(paths ...string) string {
		var archive strings.Builder
		succeed(t, backup.Pack(t.Context(), &archive, paths, new(atomic.Int64)))
		return archive.String()
	}
	noise := filepath.Join(t.TempDir(), "arcade.db")
	succeed(t, os.WriteFile(noise, bytes.Repeat([]byte("noise"), 999), 0o600))
	for want, archive := range map[string]string{
		"cut short":              string(whole[:len(whole)-4]),
		"not an arcade's backup": "Dear diary, today I lost my backup.",
		"does not belong":        archiveOf(file),
		"holds no database":      archiveOf(filepath.Join(dir, hostkeys.Files()[0])),
		"is missing":             archiveOf(filepath.Join(dir, "arcade.db")),
		"it is damaged":          archiveOf(noise),
	} {
		outer := t.TempDir()
		expectExit(t, execArcade(t, archive, "restore", "-", "--data-dir", filepath.Join(outer, "data")), 1, want)
		if left := filesIn(t, outer); len(left) > 0 {
			t.Errorf("%s: it left %v", want, left)
		}
	}
}

func TestCommandsNameADirectoryWithNoDatabase(t *testing.T) {
	outer := t.TempDir()
	for _, dir := range []string{outer, filepath.Join(outer, "missing")} {
		for _, args := range [][]string{{"backup", filepath.Join(outer, "file")}, {"verify"}, {"copy", "--to", "postgres://127.0.0.1:0/unused"}} {
			expectExit(t, execArcade(t, "", append(args, "--data-dir", dir)...), 1, "no database in "+dir)
		}
	}
	if left := filesIn(t, outer); len(left) > 0 {
		t.Errorf("they created %v", left)
	}
	expectExit(t, execArcade(t, "", "copy", "--to", "arcade.db"), 2, "--to")
	expectExit(t, execArcade(t, "", "backup"), 2, "file")
}

func TestVerifyCatchesTampering(t *testing.T) {
	server := arcadetest.Start(t)
	dir, player := server.Config.DataDir, server.Connect(t, nil)
	var runs []string
	for range 4 {
		runs = append(runs, solveHands(t, player, 2).Text("run"))
	}
	expectExit(t, execArcade(t, "", "verify", "--data-dir", dir), 0, "4 runs in "+dir)
	for i, change := range []string{"score = 50", "recording = x'01'", "elapsed = elapsed - 1"} {
		meddle(t, filepath.Join(dir, "arcade.db"), "UPDATE runs SET "+change+" WHERE id = $1", runs[i])
	}
	result := execArcade(t, "", "verify", "--data-dir", dir)
	expectExit(t, result, 1, runs[0], "stored as 50, but it replays to 2", runs[1], "damaged", runs[2], "3 of 4 runs in "+dir)
	if strings.Contains(result.Stdout, runs[3]) {
		t.Errorf("an honest run is accused: %+v", result)
	}
}
