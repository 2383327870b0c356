package e2e_test

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

const pinnedCode = "7KMW-4TXC"

// pinnedContest is made with a code that is the same each time.
func (g *gallery) pinnedContest(host *arcadetest.Client, options string) {
	g.contest(host, options)
	g.SQL("UPDATE contests SET code = '" + pinnedCode + "'")
}

func TestContestScreens(t *testing.T) {
	pinScreens(t, "contest", func(g *gallery) {
		g.Service.Site = "https://arcade.test"
		host := g.player("teacher")
		g.pinnedContest(host, "24 --mode easy --length 1m")
		menu := g.pin(g.open(host, "").press("c"), "menu")
		g.pin(menu.press("2"), "form")
		projector := menu.press("q", "3")

		var class []*arcadetest.Lines
		for _, name := range []string{"Margaret", "José", "ken", "小明", "Christopher_R", "radia", "Tim", "Hedy"} {
			_, pupil := g.pupil(pinnedCode, "--as "+name)
			class = append(class, pupil)
		}
		ada := g.pin(g.open(g.player("ada"), "join "+pinnedCode).press("Ada L"), "nickname").press(arcadetest.Enter)
		g.Pass(time.Second)
		g.pin(ada, "waiting")
		g.pin(projector, "gathering").press(arcadetest.Enter)
		g.Pass(time.Second)
		g.pin(ada, "countdown")
		g.Pass(2100 * time.Millisecond)
		for i, pupil := range class[:7] {
			for range 4 - i/2 {
				g.Pass(1500 * time.Millisecond)
				solveAloud(pupil)
			}
		}
		class[7].Send("")
		ada.press(arcadetest.Enter, "y")
		g.Pass(time.Second)
		g.pin(ada, "penalty")
		g.pin(projector, "live")
		g.pin(projector.press("p", arcadetest.Down), "players").press("q")
		g.Pass(40 * time.Second)
		g.pin(ada, "end")
		g.pin(projector, "podium")
		g.pin(projector.press("r", arcadetest.Enter), "review")
	})
}

func TestContestScreensOfOtherGames(t *testing.T) {
	pinScreens(t, "contest-games", func(g *gallery) {
		host, ada := g.player("teacher"), g.player("ada")
		g.pinnedContest(host, "2048 --length 1m")
		g.pin(g.open(host, "contest show "+pinnedCode), "no-site")
		host.Output("contest start " + pinnedCode)
		g.Pass(countdown)
		s := g.open(ada, "join "+pinnedCode+" --as ada").press("a", "s", "d", "s", "a", "s", "q", "y")
		g.Pass(2 * time.Second)
		g.pin(s, "between")

		code := g.contest(host, "guess")
		host.Output("contest start " + code)
		g.Pass(countdown)
		s = g.open(ada, "join "+code+" --as ada")
		for _, wrong := range []string{"0123", "0124", "0125", "0126", "0127", "0128", "0129"} {
			s.press(wrong + arcadetest.Enter)
		}
		g.Pass(2 * time.Second)
		g.pin(s, "guess-missed")
	})
}
