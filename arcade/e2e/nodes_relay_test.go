//go:build unix

package e2e_test

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func joinedNodes(t *testing.T, url string) (east, west *arcadetest.Server) {
	t.Helper()
	node := func(c *arcade.Config) {
		c.Database = url
		c.NodeAddress, _ = arcadetest.FreeAddress(t)
	}
	east, west = arcadetest.Start(t, node), arcadetest.Start(t, node)
	east.Log.WaitFor(t, "met another node")
	west.Log.WaitFor(t, "met another node")
	return east, west
}

func TestRelayedSessions(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	player := func(t *testing.T, at *arcadetest.Server, name string) *arcadetest.Client {
		client := at.Connect(t, arcadetest.NewKey(t))
		client.Output("name " + name)
		return client
	}

	t.Run("a guest's daily goes with them", func(t *testing.T) {
		t.Parallel()
		east, west := joinedNodes(t, postgres.NewDatabase(t))
		guessInLines(player(t, west, "ada").Lines("daily guess --plain"), "0123")
		guest := east.Connect(t, nil)
		expectExit(t, guest.Run("watch ada --plain", ""), 1, "daily")
		guest.Run("daily guess --plain", "0123\nquit\n")
		watching := guest.Lines("watch ada --plain")
		watching.WaitFor("0123")
		watching.Send("quit")
		if watching.Wait() != 0 {
			t.Errorf("the guest was told %q", watching.Stderr.String())
		}
	})

	t.Run("the node with the game stops", func(t *testing.T) {
		t.Parallel()
		east, west := joinedNodes(t, postgres.NewDatabase(t))
		waiting := player(t, west, "ada").Lines("duel 24 --room tea --plain")
		waiting.WaitFor("Waiting in room")
		screen := player(t, east, "bob").Screen("duel 24 --room tea")
		screen.WaitFor("ada")
		west.Stop()
		screen.WaitFor("has been stopped")
		screen.WaitFor("Leaderboards")
		if waiting.Wait() != 1 || !strings.Contains(waiting.Stderr.String(), "connect again") {
			t.Errorf("that node's own player was told %q", waiting.Stderr.String())
		}
		if screen.Press("\x03"); screen.Wait() != 0 || screen.AltScreen() {
			t.Errorf("the session ended on:\n%s", screen.Text())
		}
	})

	t.Run("the node with the connection stops", func(t *testing.T) {
		t.Parallel()
		east, west := joinedNodes(t, postgres.NewDatabase(t))
		player(t, west, "ada").Lines("duel 24 --room tea --plain").WaitFor("Waiting in room")
		screen := player(t, east, "bob").Screen("duel 24 --room tea")
		screen.WaitFor("ada")
		staying := player(t, west, "cy").Lines("duel guess --plain")
		staying.WaitFor("Waiting for an opponent")
		leaving := player(t, east, "dee").Lines("duel guess --plain")
		guessInLines(leaving, "0123")
		guessInLines(staying, "0123")
		east.Stop()
		screen.WaitFor("Your duel waits")
		screen.WaitFor("connect again")
		staying.WaitFor("the match was cut short")
	})

	t.Run("a node is heard but answers nothing", func(t *testing.T) {
		t.Parallel()
		url := postgres.NewDatabase(t)
		node := arcadetest.Start(t, func(c *arcade.Config) { c.Database = url })
		mute, err := store.OpenPostgres(t.Context(), url)
		noError(t, err)
		t.Cleanup(func() { noError(t, mute.Close()) })
		go func() {
			for ; t.Context().Err() == nil; time.Sleep(200 * time.Millisecond) {
				_ = mute.Broadcast(t.Context(), []byte(`{"From": {"ID": "mute"}}`))
			}
		}()
		node.Log.WaitFor(t, "another node")
		expectExit(t, node.Connect(t, nil).Run("watch ada", ""), 1, "does not answer")
	})

	t.Run("a room is opened on both nodes while they cannot hear each other", func(t *testing.T) {
		t.Parallel()
		postgres := pgtest.Start(t)
		east, west := joinedNodes(t, postgres.NewDatabase(t))
		guests := []*arcadetest.Client{east.Connect(t, nil), west.Connect(t, nil)}
		postgres.Stop(t)
		const room = "duel 24 --room tea --plain"
		waiting := []*arcadetest.Lines{guests[0].Lines(room), guests[1].Lines(room)}
		for _, lines := range waiting {
			lines.WaitFor("Waiting in room")
		}
		postgres.Resume(t)
		told := -1
		arcadetest.Eventually(t, "one of them to be told", func() bool {
			for i, lines := range waiting {
				if strings.Contains(lines.Stdout.String()+lines.Stderr.String(), "come again") {
					told = i
				}
			}
			return told >= 0
		})
		waiting[told].Send("quit")
		guests[told].Lines("duel 24 --room tea --json").Await("hand")
	})
}
