package e2e_test

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/twentyfour"
)

// handOf is the hand on a player's screen, whatever their terminal.
func (v *venue) handOf(name string) twentyfour.Hand {
	if duel, ok := v.scene(name).View.(twentyfour.DuelView); ok {
		return duel.Hand
	}
	return v.scene(name).View.(twentyfour.View).Hand
}

// solveAfter types a right answer when some time has passed.
func (s seated) solveAfter(name string, thinking time.Duration) seated {
	s.v.Pass(thinking)
	return s.press(twentyfour.Solve(s.v.handOf(name))[0], arcadetest.Enter)
}

func Test24Screens(t *testing.T) {
	pinScreens(t, "twentyfour", func(g *gallery) {
		ada := g.player("ada")
		game := g.pin(g.open(ada, "24 --seed 1"), "dealt")
		game.solveAfter("ada", 4*time.Second).solveAfter("ada", 3*time.Second)
		g.pin(game.solveAfter("ada", 2400*time.Millisecond), "right")
		g.Pass(8 * time.Second)
		g.pin(game.press("u", "/", "i"), "merging")
		game.press("\x15", twentyfour.Solve(g.handOf("ada"))[0][:5])
		g.Pass(18 * time.Second)
		g.pin(game, "late")
		g.pin(g.open(ada, "watch ada"), "watched")
		game.press("\x15", wrongFor(g.handOf("ada")), arcadetest.Enter)
		g.Pass(time.Second)
		g.pin(game, "wrong")
	})
}

func Test24DuelScreens(t *testing.T) {
	pinScreens(t, "twentyfour-duel", func(g *gallery) {
		ada, bob := g.open(g.player("ada"), "duel 24 --room cards"), g.open(g.player("bob"), "duel 24 --room cards")
		bob.solveAfter("bob", 9*time.Second)
		ada.solveAfter("ada", 7*time.Second)
		g.pin(ada.solveAfter("ada", 6*time.Second), "taken")
		g.Pass(4 * time.Second)
		bob.press(wrongFor(g.handOf("bob")), arcadetest.Enter)
		g.pin(ada, "playing")
	})
}

func Test24ToolScreens(t *testing.T) {
	pinScreens(t, "twentyfour-tools", func(g *gallery) {
		ada := g.player("ada")
		lobby := g.open(ada, "")
		g.pin(lobby.press("s", "2 4 8 10"), "solver").press(arcadetest.Escape)
		g.pin(lobby.press("m"), "no-misses").press(arcadetest.Escape)
		ada.Run("24 --seed 1 --json", "6+1+7+10\n\n\n")
		g.pin(g.open(ada, "").press("m", "\t"), "drill")
	})
}

func Test24GuideScreens(t *testing.T) {
	pinScreens(t, "twentyfour-guide", func(g *gallery) {
		guide := g.pin(g.open(g.player("ada"), "").press("2", "4*5+"), "typing")
		g.pin(guide.press("3+1", arcadetest.Enter, "u+i"), "merging")
		g.pin(guide.press("*o-p"), "ready")
	})
}
