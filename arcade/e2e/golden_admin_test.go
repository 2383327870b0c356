package e2e_test

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/names"
)

func TestAdminScreens(t *testing.T) {
	pinScreens(t, "admin", func(g *gallery) {
		admin := g.admin()
		for i, name := range []string{"margaret", "toad_king", "eve"} {
			player := g.veteran(name)
			player.slides("classic", 3+i)
			player.solves("classic", 1+2*i, 4)
		}
		words, err := names.ReadBlocklist("toad")
		g.must(err)
		g.Service.SetBlockedWords(words)
		g.Pass(time.Minute)
		g.player("linus").Lines("guess --json").Await("secret")
		g.Pass(time.Second)

		page := g.pin(g.open(admin, "").press("x"), "top")
		g.pin(page.press("x"), "remove").press("n")
		g.pin(page.press("p"), "player")
		g.pin(page.press("b", "used a solver"), "ban").press(arcadetest.Enter)
		g.pin(page, "banned").press("q")
		for _, tab := range []string{"here", "bans", "names", "stats", "tools"} {
			g.pin(page.press("\t"), tab)
		}
	})
}

func TestTheAdminPageModerates(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, eve := v.admin(), v.veteran("Eve")
		eve.slides("classic", 3)
		eve.solves("classic", 2, 3)
		v.sit(eve.Client, "").hides("Admin").press(arcadetest.CtrlC).Wait()
		v.sit(eve.Client, "admin").hides("Tools")

		page := v.sit(admin, "admin").shows("Eve", "24")
		page.press(arcadetest.Enter).shows("Replay").press("q")
		page.press("x", "n")
		v.has(v.object(admin, "admin player Eve"), "run_count=2")
		page.press("x", "y")
		v.has(v.object(admin, "admin player Eve"), "run_count=1")

		page.press("p", "b", "cheating", arcadetest.Escape)
		eve.Output("me")
		page.press("b", arcadetest.Left, "cheating", arcadetest.Enter).shows("Banned Eve for 24 hours.")
		v.refuses(eve.Client, "me", "for another 24 hours: cheating")
		page.press("u").shows("Unbanned Eve.")
		eve.Output("me")
		page.press("q").shows("Eve").press("p", "x", "y").shows("ratings and 1 run.")
		v.has(v.object(admin, "admin player Eve"), "run_count=0")
		page.press("q").shows("No run is on a board yet.")

		page.press(arcadetest.Left, arcadetest.Down, arcadetest.Down, arcadetest.Enter, "Pizza at noon", arcadetest.Enter).shows("Pizza at noon")
		expectExit(v.T, admin.Run("admin motd", ""), 0, "Pizza at noon")
		page.press(arcadetest.Up, arcadetest.Up, arcadetest.Enter, "eve", arcadetest.Enter).shows("Admin · Eve", "0 runs")
		page.press("r", "Eva", arcadetest.Enter).shows("Admin · Eva", "Renamed Eve to Eva.", "0 runs").press("q")
		page.press(arcadetest.Enter, "nobody", arcadetest.Enter).shows("no player", "Type their name.").press(arcadetest.Escape)

		page.press(arcadetest.Down, arcadetest.Enter, "10.0.0.0/33", arcadetest.Enter).shows("no name, address or CIDR").press(arcadetest.Escape)
		page.press(arcadetest.Enter, "203.0.113.7/24", arcadetest.Enter, arcadetest.Right, arcadetest.Right, arcadetest.Enter).shows("Banned 203.0.113.0/24 for ever.")
		expectExit(v.T, admin.Run("admin bans", ""), 0, "203.0.113.0/24", "for ever")
	})
}

func TestTheAdminPageSaysWhatABanAndAPurgeDid(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, eve, ada := v.admin(), v.veteran("Eve"), v.player("Ada")
		v.guest(1)
		eve.solves("classic", 2, 3)
		ada.Output("link " + v.object(eve.Client, "link").Text("code"))
		page := v.sit(admin, "admin")
		page.press("p", "b", arcadetest.Enter).shows("Banned Eve for 7 days.", "Ada, who is not").press("q")
		page.press(arcadetest.Left, arcadetest.Down, arcadetest.Down, arcadetest.Down, arcadetest.Down, arcadetest.Down)
		page.press(arcadetest.Enter, "1h", arcadetest.Enter).shows("Purge the last 1 hour?").press("n")
		page.press(arcadetest.Enter, "1h", arcadetest.Enter, "y").shows("Deleted 1 run of 1 guest.")
	})
}

func TestTheAdminPageKeepsUpAndKeepsItsPlace(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, eve, ada := v.admin(), v.veteran("Eve"), v.veteran("Ada")
		eve.solves("classic", 2, 3)
		page := v.sit(admin, "admin").shows("Eve").hides("Ada")
		ada.solves("classic", 1, 3)
		v.Pass(10 * time.Second)
		page.shows("Ada").press("x").shows("Remove Eve's 2?").press("n", "\t").hides("guess classic")
		ada.Lines("guess --json").Await("secret")
		v.Pass(10 * time.Second)
		page.shows("guess classic")
	})
}
