package e2e_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func TestMoveToPostgresAndBack(t *testing.T) {
	t.Parallel()
	url := pgtest.Start(t).NewDatabase(t)
	server := arcadetest.Start(t, func(c *arcade.Config) { c.PublicURL = "https://arcade.test" })
	dir, hostKey, key := server.Config.DataDir, server.Fingerprint, arcadetest.NewKey(t)
	ada := server.Connect(t, key)
	ada.Output("name Ada")
	solveHands(t, ada, 2)
	ada.Run("daily guess --json", "0123\nquit\n")
	records := func() (all string) {
		player := server.Connect(t, key)
		for _, command := range []string{"me", "top --bots", "history", "daily"} {
			all += player.Output(command + " --json")
		}
		return all
	}
	before := records()
	server.Stop()

	// Had the first set the database up, the second would succeed.
	for range 2 {
		expectExit(t, execArcade(t, "", "verify", "--data-dir", dir, "--database", url), 1, "no database in PostgreSQL")
	}
	expectExit(t, execArcade(t, "", "copy", "--to", url, "--data-dir", dir), 0, dir)
	expectExit(t, execArcade(t, "", "copy", "--to", url, "--data-dir", dir), 1, "not empty")
	server.Config.Database = url
	server.Restart()
	if got := records(); got != before || server.Fingerprint != hostKey {
		t.Fatalf("on SQLite:\n%s\non PostgreSQL:\n%s", before, got)
	}

	solveHands(t, server.Connect(t, key), 3)
	before = records()
	file, home := filepath.Join(t.TempDir(), "backup"), t.TempDir()
	expectExit(t, execArcade(t, "", "verify", "--data-dir", dir, "--database", url), 0, "3 runs in PostgreSQL")
	expectExit(t, execArcade(t, "", "backup", file, "--data-dir", dir, "--database", url), 0, dir)
	expectExit(t, execArcade(t, "", "restore", file, "--data-dir", home), 0)
	expectExit(t, execArcade(t, "", "backup", "--force", file, "--data-dir", home), 0)
	server.Config.Database, server.Config.DataDir = "", home
	server.Restart()
	if got := records(); got != before || server.Fingerprint != hostKey {
		t.Fatalf("on PostgreSQL:\n%s\nrestored:\n%s", before, got)
	}
}

func TestASQLiteFileThatWasLeftBehindIsNotTakenForTheArcade(t *testing.T) {
	t.Parallel()
	const stale = "OUT OF DATE"
	postgres, server := pgtest.Start(t), arcadetest.Start(t)
	url, dir, file := postgres.NewDatabase(t), server.Config.DataDir, filepath.Join(t.TempDir(), "backup")
	server.Stop()
	expect := func(status int, warned bool, args ...string) {
		t.Helper()
		result := execArcade(t, "", append(args, "--data-dir", dir)...)
		if result.Status != status || strings.Contains(result.Stderr, stale) != warned {
			t.Fatalf("%v: %+v", args, result)
		}
	}

	expect(1, false, "copy", "--to", url+"&user=nobody")
	expect(0, false, "verify")
	expect(0, false, "copy", "--to", url)
	expect(1, true, "backup", "--force", file)
	expect(0, true, "backup", "--old-sqlite", file)
	expect(0, false, "backup", "--force", "--database", url, file)
	expect(0, true, "verify")
	server.Restart()
	server.Log.WaitFor(t, stale)
	server.Stop()

	// This is the way back, and also how an older copy left the directory.
	succeed(t, os.Remove(filepath.Join(dir, "moved-to-postgresql.txt")))
	expect(0, false, "backup", "--force", file)
	server.Config.Database = url
	server.Restart()
	expect(1, true, "backup", "--force", file)
}

func TestTwoNodesOnOnePostgres(t *testing.T) {
	t.Parallel()
	postgres, adminKey := pgtest.Start(t), arcadetest.NewKey(t)
	url, admins := postgres.NewDatabase(t), listAdmin(t, filepath.Join(t.TempDir(), "admins"), adminKey)
	node := func(c *arcade.Config) { c.Database, c.Admins = url, admins }
	east, west := arcadetest.Start(t, node), arcadetest.Start(t, node)
	awaitOnBoard := func(t *testing.T, server *arcadetest.Server, run string) {
		t.Helper()
		if run == "" {
			t.Fatal("the run was not saved")
		}
		arcadetest.Eventually(t, "the score to reach the other node", func() bool {
			_, board := arcadetest.Get(t, server.Web+"/api/top?game=24&bots")
			return strings.Contains(board, run)
		})
	}

	t.Run("a score shows on the other", func(t *testing.T) {
		awaitOnBoard(t, west, solveHands(t, east.Connect(t, arcadetest.NewKey(t)), 1).Text("run"))
		awaitOnBoard(t, east, solveHands(t, west.Connect(t, arcadetest.NewKey(t)), 1).Text("run"))
	})

	t.Run("a daily is played once", func(t *testing.T) {
		key := arcadetest.NewKey(t)
		game := east.Connect(t, key).Lines("daily guess --json")
		game.Await("secret")
		expectExit(t, west.Connect(t, key).Run("daily guess --json", ""), 1, "one try")
		game.Send("quit")
		game.Await("over")
		expectExit(t, west.Connect(t, key).Run("daily guess --json", ""), 1, "one try")
	})

	t.Run("a link code works on the other, once", func(t *testing.T) {
		laptop, phone := east.Connect(t, arcadetest.NewKey(t)), west.Connect(t, arcadetest.NewKey(t))
		laptop.Output("name Ada")
		var link struct{ Code string }
		laptop.JSON("link --json", &link)
		phone.Output("link " + link.Code)
		expectExit(t, phone.Run("me", ""), 0, "Ada")
		expectExit(t, east.Connect(t, arcadetest.NewKey(t)).Run("link "+link.Code, ""), 1)
	})

	t.Run("a ban ends a game on the other", func(t *testing.T) {
		pest := west.Connect(t, arcadetest.NewKey(t))
		pest.Output("name Pest")
		game := pest.Lines("guess --json")
		game.Await("secret")
		east.Connect(t, adminKey).Output("admin ban Pest")
		game.Wait()
		game.Stderr.WaitFor(t, "banned")
	})

	t.Run("a node with other host keys does not start", func(t *testing.T) {
		expectExit(t, execArcade(t, "", serveFlags(t.TempDir(), "--database", url)...), 1, east.Fingerprint)
	})

	t.Run("a crash of the database loses no acknowledged run", func(t *testing.T) {
		first, stopFirst := keepPlaying(t, &east.Endpoint)
		second, stopSecond := keepPlaying(t, &west.Endpoint)
		game := east.Connect(t, arcadetest.NewKey(t)).Lines("24 --json")
		answerHand(game)
		first.playsOn(t)
		second.playsOn(t)

		postgres.Stop(t)
		answerHand(game)
		postgres.Resume(t)
		// A save waits only seconds for the database, so the run ends once both nodes save again.
		first.playsOn(t)
		second.playsOn(t)

		game.Send("quit")
		over := game.Await("over")
		awaitOnBoard(t, west, over.Text("run"))
		stopFirst()
		stopSecond()
		expectRunsKept(t, &west.Endpoint, first.key, first.acknowledged())
		expectRunsKept(t, &east.Endpoint, second.key, second.acknowledged())
		if status, _ := arcadetest.Get(t, west.Web+"/healthz"); status != http.StatusOK || over.Int("score") != 2 {
			t.Errorf("afterwards /healthz is %d, and the run in play ended with %v", status, over)
		}
	})
}

func TestSavingResumesAfterAFailover(t *testing.T) {
	t.Parallel()
	primary := pgtest.Start(t)
	url := primary.NewDatabase(t)
	standby, proxy := primary.Standby(t), primary.Proxy(t)
	url = strings.Replace(url, primary.Address(), proxy.Address()+","+standby.Address(), 1)
	server := arcadetest.Start(t, func(c *arcade.Config) { c.Database = url })
	player, stop := keepPlaying(t, &server.Endpoint)
	resumes := func(after string) {
		t.Helper()
		began := time.Now()
		player.playsOn(t)
		if took := time.Since(began); took > 9*time.Second {
			t.Errorf("saving resumed %v after %s", took, after)
		} else {
			t.Logf("saving resumed %v after %s", took, after)
		}
	}
	resumes("the start")

	proxy.Freeze()
	resumes("a freeze")

	primary.Stop(t)
	// Time enough to settle on the standby.
	time.Sleep(time.Second)
	primary.Resume(t)
	resumes("a restart")
	expectRunsKept(t, &server.Endpoint, player.key, player.acknowledged())

	primary.Stop(t)
	standby.Promote(t)
	resumes("a promotion")
	stop()
}

func TestCopyRefusesADirectoryThatIsBeingServed(t *testing.T) {
	t.Parallel()
	postgres, server := pgtest.Start(t), arcadetest.Start(t)
	url, dir := postgres.NewDatabase(t), server.Config.DataDir
	expectExit(t, execArcade(t, "", "copy", "--to", url, "--data-dir", dir), 1, "nothing was copied", "Stop it first")

	// The rehearsal that it suggests works, and the directory is not marked as left behind.
	file, rehearsal := filepath.Join(t.TempDir(), "backup"), t.TempDir()
	expectExit(t, execArcade(t, "", "backup", file, "--data-dir", dir), 0)
	expectExit(t, execArcade(t, "", "restore", file, "--data-dir", rehearsal), 0)
	expectExit(t, execArcade(t, "", "copy", "--to", postgres.NewDatabase(t), "--data-dir", rehearsal), 0)

	server.Stop()
	expectExit(t, execArcade(t, "", "copy", "--to", url, "--data-dir", dir), 0)
}
