package e2e_test

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestFriendsScreens(t *testing.T) {
	pinScreens(t, "friends", func(g *gallery) {
		ada, grace := g.player("ada"), g.player("grace")
		g.pin(g.open(ada, "").press("f"), "alone").press(arcadetest.CtrlC)

		slides := func(client *arcadetest.Client, command string, rounds int) {
			client.Run(command+" --plain", strings.Repeat("a\ns\nd\ns\n", rounds))
			g.Pass(time.Second)
		}
		slides(ada, "2048", 8)
		run := g.list(ada, "history")[0].Text("run")
		slides(grace, "2048", 14)
		slides(grace, "daily 2048", 5)
		slides(grace, "challenge "+run, 3)
		slides(grace, "challenge "+run, 12)
		slides(g.player("fizzy-dingo-81"), "challenge "+run, 5)
		for _, pair := range [][2]*arcadetest.Client{{grace, ada}, {grace, ada}, {ada, grace}} {
			leaver, winner := g.duel(pair[0], pair[1], "24 --json")
			leaver.Send("quit")
			leaver.Wait()
			winner.Wait()
		}
		s := g.pin(g.open(ada, ""), "news")

		g.sit(grace, "")
		g.player("linus").Lines("snake --mode maze --plain")
		g.Pass(3 * time.Second)
		g.pin(s.press("f"), "challengers")
		g.pin(s.press("t"), "attempts")
		g.pin(s.press("q", arcadetest.Left), "here")
		g.pin(s.press(arcadetest.Enter), "player")
		g.pin(s.press("i"), "invite")
		g.pin(s.press("1").pastGuide(), "invited").press("q", "q")

		g.invites(grace, "ada guess")
		g.pin(s.press(arcadetest.Left), "invitations").press("q")
		g.Pass(3 * time.Second)
		g.pin(s, "lobby-invited").press(arcadetest.CtrlC)

		ken := g.player("ken")
		g.pin(g.open(ken, "challenge "+run).press(strings.Repeat("asds", 6), "q", "y").toResult(), "challenged").press(arcadetest.CtrlC)
		g.duel(g.player("radia"), g.player("margaret"), "24 --room tea --json")
		g.pin(g.open(ken, "duel 24 --room tea"), "taken")
	})
}
