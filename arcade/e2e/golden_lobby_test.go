package e2e_test

import (
	"crypto/ed25519"
	"fmt"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/engine/twentyfour"
)

// regulars puts scores on a board, each under the name of a player who is not here.
func (v *venue) regulars(game, mode string, scores ...int) {
	names := []string{"grace", "linus", "margaret", "ken", "barbara", "dennis", "radia"}
	for i, score := range scores {
		who := (i + len(game) + len(mode)) % len(names)
		v.Players.Boards().Offer(domain.Board{Game: game, Mode: mode}, domain.Entry{
			Player: domain.PlayerID(1000 + who), Name: names[who], Score: score, Elapsed: time.Minute, Run: fmt.Sprint(game, mode, i), At: time.Now(),
		})
	}
}

// makes24 solves hands without reading the screen, and gives the run up.
func (s seated) makes24(name string, hands int) seated {
	s.v.Helper()
	for range hands {
		s.v.Pass(3 * time.Second)
		s.press(twentyfour.Solve(s.v.scene(name).View.(twentyfour.View).Hand)[0] + arcadetest.Enter)
	}
	return s.press(arcadetest.Escape, "y")
}

func TestLobbyScreens(t *testing.T) {
	pinScreens(t, "lobby", func(g *gallery) {
		ada := g.player("ada")
		g.pin(g.open(ada, ""), "empty").press(arcadetest.CtrlC)

		g.regulars("snake", "classic", 12, 19, 27, 31, 44, 8, 58)
		g.regulars("snake", "maze", 17)
		g.regulars("snake", "wrap", 73)
		g.regulars("24", "classic", 14, 9, 1)
		g.regulars("guess", "marathon", 27, 22)
		g.regulars("2048", "classic", 20236, 7120)
		g.sit(ada, "24").makes24("ada", 2).press(arcadetest.CtrlC)
		g.sit(g.player("bob"), "2048").press("a", "s", "d", "s", "a", "s")
		g.sit(g.player("cy"), "duel guess")
		lobby := g.open(ada, "")
		g.Pass(3 * time.Second)
		g.pin(lobby, "busy")
		g.pin(lobby.press("\t", arcadetest.Right), "menu")
		g.pin(lobby.press("\x1b[H", arcadetest.Right, arcadetest.Right, "j", "j", arcadetest.Enter, arcadetest.Escape), "setup")
		g.pin(lobby.press("q", "p", "n", "Lovelace"), "prompt").press(arcadetest.CtrlC)

		other := g.Connect(ada.Key)
		g.sit(other, "2048").press("a", "s", "d", "s")
		g.drop(other)
		lobby = g.open(ada, "")
		g.Pass(3 * time.Second)
		g.pin(lobby, "held")
	})
}

func TestResultScreens(t *testing.T) {
	pinScreens(t, "result", func(g *gallery) {
		g.regulars("24", "classic", 1, 2, 4)
		g.regulars("snake", "small", 31, 19, 12)
		// A generated name comes from the key.
		key, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
		g.must(err)
		ada := g.Connect(key)
		game := g.open(ada, "24").makes24(g.object(ada, "me").Text("name"), 1)
		g.pin(game.toResult().press("ada"), "name").press(arcadetest.Enter)
		g.pin(game, "first").press(arcadetest.Enter)
		g.pin(game.makes24("ada", 3).toResult(), "best").press(arcadetest.Enter)
		game.makes24("ada", 5)
		g.Pass(400 * time.Millisecond)
		g.pin(game, "confetti")
		g.pin(game.toResult(), "record").press(arcadetest.Enter)
		g.pin(game.makes24("ada", 2).toResult(), "ordinary").press(arcadetest.CtrlC)

		game = g.open(ada, "daily 24").makes24("ada", 1)
		g.pin(game.toResult(), "daily").press(arcadetest.CtrlC)

		game = g.open(ada, "24")
		g.Pass(50 * time.Second)
		g.pin(game, "zero").press(arcadetest.CtrlC)

		game = g.open(ada, "snake --mode small").press("a")
		g.Pass(5 * time.Second)
		g.pin(game, "no-review")
	})
}

func TestDuelResultScreens(t *testing.T) {
	pinScreens(t, "outcome", func(g *gallery) {
		ada, bob := g.open(g.player("ada"), "duel 24"), g.open(g.player("bob"), "duel 24")
		for range 5 {
			g.Pass(5 * time.Second)
			ada.press(twentyfour.Solve(g.scene("ada").View.(twentyfour.DuelView).Hand)[0] + arcadetest.Enter)
		}
		g.Pass(5 * time.Second)
		g.pin(ada, "won").press(arcadetest.Enter)
		g.pin(bob, "lost")
	})
}
