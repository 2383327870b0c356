package e2e_test

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestScreensWithWebLinks(t *testing.T) {
	pinScreens(t, "links", func(g *gallery) {
		g.Service.Site = "https://arcade.test"
		ada := g.player("ada")
		g.pin(g.open(ada, "duel snake --room tea"), "room").press("q")
		screen := g.open(ada, "2048").press(strings.Split("asdsasds", "")...).press("q", "y")
		g.Pass(3 * time.Second)
		g.pin(screen, "result")
		g.pin(g.open(ada, "").press("h"), "history")
	})
}

func TestWebLinksAreCopiedAndSaid(t *testing.T) {
	t.Parallel()
	atVenue(t, func(v *venue) {
		const site = "https://arcade.test"
		v.Service.Site = site
		ada := v.player("ada")
		copies := func(screen *arcadetest.Screen, key, link string) {
			t.Helper()
			screen.Press(key)
			if v.Pass(time.Second); !strings.Contains(screen.Raw(), ansi.SetSystemClipboard(link)) {
				t.Errorf("%s does not copy %s:\n%s", key, link, screen.Text())
			}
		}
		room := ada.Screen("duel 24 --room tea")
		room.WaitFor("Waiting for a friend")
		copies(room, "c", site+"/play/24?room=tea")
		v.player("bob").Lines("duel guess --room cake --plain").WaitFor("in a browser: " + site + "/play/guess?room=cake")

		cy := v.player("cy")
		result := cy.Screen("2048")
		for _, key := range "asdsasdsqy" {
			v.Pass(time.Second)
			result.Press(string(key))
		}
		v.Pass(3 * time.Second)
		copies(result, "c", site+"/run/"+v.RunIDs()[0])
		for command, link := range map[string]string{"help": "/play", "daily --json": "/#daily"} {
			if said := cy.Output(command); !strings.Contains(said, site+link) {
				t.Errorf("%s lacks its link:\n%s", command, said)
			}
		}
	})
}
