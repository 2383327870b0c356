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
		g.pin(page.press("b", "7d used a solver"), "ban").press(arcadetest.Enter)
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

		page.press("p", "b", "cheating", arcadetest.Enter).shows("forever")
		eve.Output("me")
		page.press(arcadetest.Escape).press("b", "2h cheating", arcadetest.Enter).shows("banned", "cheating")
		v.refuses(eve.Client, "me", "cheating")
		page.press("u")
		eve.Output("me")
		page.press("q").shows("Eve").press("p", "x", "y")
		v.has(v.object(admin, "admin player Eve"), "run_count=0")
		page.press("q").shows("No run is on a board yet.")

		page.press(arcadetest.Left, arcadetest.Down, arcadetest.Enter, "Pizza at noon", arcadetest.Enter).shows("Pizza at noon")
		expectExit(v.T, admin.Run("admin motd", ""), 0, "Pizza at noon")
		page.press(arcadetest.Up, arcadetest.Enter, "eve", arcadetest.Enter).shows("0 runs").press("q")
		page.press(arcadetest.Enter, "nobody", arcadetest.Enter).shows("no player")
	})
}

func TestTheAdminPageSaysWhatABanAndAPurgeDid(t *testing.T) {
	atVenue(t, func(v *venue) {
		admin, eve, ada := v.admin(), v.veteran("Eve"), v.player("Ada")
		v.guest(1)
		eve.solves("classic", 2, 3)
		ada.Output("link " + v.object(eve.Client, "link").Text("code"))
		page := v.sit(admin, "admin")
		page.press("p", "b", "forever", arcadetest.Enter).shows("Unlinked, not banned: Ada").press("q")
		page.press(arcadetest.Left, arcadetest.Down, arcadetest.Down, arcadetest.Down, arcadetest.Down, arcadetest.Enter)
		page.press("1h", arcadetest.Enter).shows("Deleted 1 run of 1 guest.")
	})
}
