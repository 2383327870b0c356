//go:build unix

package e2e_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/front/relay"
	"example.com/arcade/arcade/internal/store/pgtest"
)

// balance starts HAProxy as the manual has it, but for a way in to each node, so that a test can choose.
func balance(t *testing.T, nodes ...*serverProcess) (ways []*arcadetest.Endpoint) {
	t.Helper()
	config := "defaults\n mode tcp\n timeout connect 5s\n timeout client 3h\n timeout server 3h\n"
	for i, node := range nodes {
		way := node.Endpoint
		way.Address, _ = arcadetest.FreeAddress(t)
		config += fmt.Sprintf("listen way%d\n bind %s\n server node %s send-proxy-v2\n", i, way.Address, node.Address)
		ways = append(ways, &way)
	}
	file := filepath.Join(t.TempDir(), "haproxy.cfg")
	noError(t, os.WriteFile(file, []byte(config), 0o600))
	haproxy := exec.CommandContext(t.Context(), "haproxy", "-db", "-n", "100", "-f", file)
	haproxy.Stderr = t.Output()
	noError(t, haproxy.Start())
	t.Cleanup(func() { _ = haproxy.Wait() })
	arcadetest.Eventually(t, "HAProxy to listen", func() bool {
		client, err := ways[len(ways)-1].Dial(nil, "")
		return err == nil && client.Close() == nil
	})
	return ways
}

func TestTwoNodesBehindHAProxyAreOneArcade(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("haproxy"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("haproxy is not installed")
	}
	url, adminKey := pgtest.Start(t).NewDatabase(t), arcadetest.NewKey(t)
	admins := listAdmin(t, filepath.Join(t.TempDir(), "admins"), adminKey)
	start := func(listen, node string) *serverProcess {
		return spawn(t, arcadetest.DataDir(t), "--database", url, "--admins", admins, "--listen", listen, "--node-address", node,
			"--trusted-proxies", "127.0.0.1", "--require-proxy-header")
	}
	// One takes other nodes on its SSH port, and one on a port of their own.
	eastAddress, _ := arcadetest.FreeAddress(t)
	westAddress, _ := arcadetest.FreeAddress(t)
	eastNode, westNode := start(eastAddress, eastAddress), start("127.0.0.1:0", westAddress)
	eastNode.Log.WaitFor(t, "met another node")
	westNode.Log.WaitFor(t, "met another node")
	ways := balance(t, eastNode, westNode)
	east, west := ways[0], ways[1]
	player := func(t *testing.T, at *arcadetest.Endpoint, name string) *arcadetest.Client {
		client := at.Connect(t, arcadetest.NewKey(t))
		client.Output("name " + name)
		return client
	}
	says := func(t *testing.T, client *arcadetest.Client, command, text string, does bool) {
		t.Helper()
		arcadetest.Eventually(t, fmt.Sprintf("%s to say %s: %v", command, text, does), func() bool {
			return strings.Contains(client.Run(command, "").Stdout, text) == does
		})
	}

	t.Run("a room, which a third player cannot enter", func(t *testing.T) {
		ada := player(t, east, "ada").Lines("duel 24 --room tea --plain")
		ada.WaitFor("Waiting in room")
		guest := west.Connect(t, nil).Lines("duel 24 --room TEA --json")
		guest.Send(rightAnswerTo(guest.Await("hand")))
		guest.Await("right")
		expectExit(t, west.Connect(t, nil).Run("duel 24 --room tea", ""), 1, "ada")
		ada.Send("quit")
		guest.Await("over")
		if status := guest.Wait(); status != 0 || strings.Count(guest.Stderr.String(), "Never share") != 1 {
			t.Errorf("the guest left with %d, and was told %q", status, guest.Stderr.String())
		}
	})

	t.Run("quick matches that are asked for at once", func(t *testing.T) {
		var games []*arcadetest.Lines
		for i := range 8 {
			games = append(games, ways[i%2].Connect(t, nil).Lines("duel guess --json"))
		}
		for _, game := range games {
			game.Await("start")
		}
	})

	t.Run("live, and watching from the lobby", func(t *testing.T) {
		game := player(t, west, "bob").Lines("guess --plain")
		guessInLines(game, "0123")
		watcher := player(t, east, "cy")
		watcher.Lines("watch BOB --plain").WaitFor("bob")
		says(t, watcher, "live", "bob", true)
		screen := watcher.Screen("")
		screen.WaitFor("Leaderboards")
		screen.Press("w")
		screen.WaitFor("PLAYER")
		screen.Press(arcadetest.Enter)
		screen.WaitFor("Watching bob")
		screen.Resize(100, 30)
		screen.WaitUntil("the keys to move down", func(text string) bool {
			rows := strings.Split(text, "\n")
			return len(rows) >= 30 && strings.Contains(rows[29], "q back")
		})
		screen.Press("q")
		screen.WaitFor("Leaderboards")
		screen.Press("\x03")
		if status := screen.Wait(); status != 0 || screen.AltScreen() {
			t.Errorf("the session ended with %d; on the other screen: %v", status, screen.AltScreen())
		}
		expectExit(t, watcher.Run("watch nobody", ""), 1, "not playing")
	})

	t.Run("an invitation, accepted through a third connection", func(t *testing.T) {
		key := arcadetest.NewKey(t)
		west.Connect(t, key).Output("name dee")
		lobby := west.Connect(t, key).Screen("")
		lobby.WaitFor("Leaderboards")
		sender := player(t, east, "eve")
		says(t, sender, "friends", "dee", true)
		var guest struct{ Name string }
		visitor := west.Connect(t, nil)
		visitor.JSON("me --json", &guest)
		visitor.Screen("").WaitFor("Leaderboards")
		says(t, sender, "player "+guest.Name, guest.Name, true)
		says(t, east.Connect(t, adminKey), "admin player "+guest.Name, guest.Name, true)
		game := sender.Lines("invite dee 24 --json")
		lobby.WaitFor("eve invites you")
		says(t, east.Connect(t, key), "invitations", "eve", true)
		east.Connect(t, key).Lines("accept --json").Await("hand")
		game.Await("hand")
	})

	t.Run("who, announce and kick", func(t *testing.T) {
		admin, lobby := east.Connect(t, adminKey), player(t, west, "fay").Screen("")
		lobby.WaitFor("Leaderboards")
		waiting := player(t, east, "gil").Lines("duel 24 --room up --plain")
		waiting.WaitFor("Waiting in room")
		relayed := player(t, west, "hal").Lines("duel 24 --room up --json")
		relayed.Await("start")
		var who []struct{ Name, Node string }
		admin.JSON("admin who --json", &who)
		var got []string
		for _, one := range who {
			if one.Name == "fay" || one.Name == "hal" {
				got = append(got, one.Name+" "+one.Node)
			}
		}
		if want := []string{"fay " + westAddress, "hal " + eastAddress}; !slices.Equal(got, want) {
			t.Errorf("who has %q, want %q", got, want)
		}
		admin.Output("admin announce cake at four")
		lobby.WaitFor("cake at four")
		admin.Output("admin kick fay")
		west.Connect(t, adminKey).Output("admin kick hal")
		if lobby.Wait() != 1 || relayed.Wait() != 1 || strings.Count(relayed.Stderr.String(), "disconnected you") != 1 {
			t.Errorf("the kicked were told %q and %q", lobby.Text(), relayed.Stderr.String())
		}
	})

	t.Run("a duel is resumed through the other node", func(t *testing.T) {
		key := arcadetest.NewKey(t)
		first := west.Connect(t, key)
		first.Output("name kim")
		first.Screen("duel guess --bot easy").WaitFor("bot")
		says(t, east.Connect(t, nil), "live", "kim", true)
		noError(t, first.Close())
		east.Connect(t, key).Screen("resume").WaitFor("bot")
	})

	t.Run("a player's key opens no relay", func(t *testing.T) {
		client, err := east.Dial(arcadetest.NewKey(t), "")
		noError(t, err)
		_, _, err = client.OpenChannel(relay.Channel, []byte("{}"))
		if rejected, is := errors.AsType[*ssh.OpenChannelError](err); !is || rejected.Reason != ssh.Prohibited {
			t.Errorf("the channel met %v", err)
		}
		noError(t, client.Close())
	})

	t.Run("a node that stands still is forgotten, and its visitors are told", func(t *testing.T) {
		player(t, west, "ivy").Lines("duel 24 --room end --plain").WaitFor("Waiting in room")
		visitor := player(t, east, "jo")
		screen := visitor.Screen("duel 24 --room end")
		screen.WaitFor("ivy")
		reader := east.Connect(t, nil).Lines("watch ivy --plain")
		reader.WaitFor("ivy")
		noError(t, westNode.Signal(syscall.SIGSTOP))
		screen.WaitFor("stopped answering")
		screen.WaitFor("Leaderboards")
		if reader.Wait() != 1 || !strings.Contains(reader.Stderr.String(), "stopped answering") {
			t.Errorf("the watcher was told %q", reader.Stderr.String())
		}
		// The node is not forgotten yet, so this is first sent there.
		visitor.Lines("duel 24 --room end --plain").WaitFor("Waiting in room")
		says(t, visitor, "friends", "ivy", false)

		noError(t, westNode.Signal(syscall.SIGCONT))
		says(t, visitor, "friends", "ivy", true)
	})
}

func TestNodesWithNoAddressExplainWhyPlayersCannotMeet(t *testing.T) {
	t.Parallel()
	url := pgtest.Start(t).NewDatabase(t)
	node := func(c *arcade.Config) { c.Database = url }
	east, west := arcadetest.Start(t, node), arcadetest.Start(t, node)
	east.Log.WaitFor(t, "set --node-address")
	west.Log.WaitFor(t, "set --node-address")
	ada := east.Connect(t, arcadetest.NewKey(t))
	ada.Output("name ada")
	ada.Lines("duel 24 --room tea --plain").WaitFor("Waiting in room")
	ada.Lines("duel 24 --plain").WaitFor("Waiting for an opponent")
	guessInLines(ada.Lines("guess --plain"), "0123")
	for _, command := range []string{"duel 24 --room tea", "duel 24", "watch ada", "invite ada 24"} {
		expectExit(t, west.Connect(t, nil).Run(command, ""), 1, "--node-address")
	}
	arcadetest.Eventually(t, "the other node's site to offer the game", func() bool {
		_, home := arcadetest.Get(t, west.Web)
		return strings.Contains(home, "watch ada")
	})

	east.Stop()
	arcadetest.Eventually(t, "the room to be free", func() bool { return west.Connect(t, nil).Run("duel 24 --room tea", "quit\n").Status == 0 })
}
