package browser_test

import (
	"strings"
	"testing"

	"example.com/arcade/arcade"
	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/arcadetest/chromium"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func TestABrowserDuelsThroughAnotherNode(t *testing.T) {
	t.Parallel()
	url := pgtest.Start(t).NewDatabase(t)
	node := func(c *arcade.Config) {
		c.Database = url
		c.NodeAddress, _ = arcadetest.FreeAddress(t)
	}
	east, west := arcadetest.Start(t, node), arcadetest.Start(t, node)
	east.Log.WaitFor(t, "met another node")
	west.Log.WaitFor(t, "met another node")
	ada := player(t, west, "Ada").Lines("duel 24 --room tea --plain")
	ada.WaitFor("Waiting in room")

	site := balance(t, east.Web)
	tab := chromium.New(t, chromium.Phone).Visit(site.URL + "/play/24?room=tea").Button("Enter the room").Shows("Ada")
	solveHand(t, tab)
	tab.Find(`You +1 : 0 +Ada`)
	arcadetest.Eventually(t, "the first node to hear of the duel", func() bool {
		return strings.Contains(east.Connect(t, nil).Output("live"), "Ada")
	})

	site.switchTo("")
	tab.Shows("Reconnecting")
	site.switchTo(east.Web)
	tab.Until("the duel to go on", func(text string) bool {
		return strings.Contains(text, "Skip") && strings.Contains(text, "Ada") && !strings.Contains(text, "Reconnecting")
	})

	west.Stop()
	tab.Shows("The server that had your game").Tap("Profile").Shows("Profile ·")
}
