package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
)

var boardRegulars = []string{"grace", "linus", "margaret", "fizzy-dingo-81", "ken", "山田たろう", "barbara", "dennis", "azure-gator-59", "radia",
	"guest-skua-1842", "edsger", "frances", "tim", "hedy", "donald", "katherine", "niklaus", "sophie", "alan", "annie", "bjarne"}

// crowdBoard puts the regulars on a board, falling from a top score, with a player at a rank among them.
func (v *venue) crowdBoard(game, mode string, top, fall int, player *arcadetest.Client, rank int) {
	v.Helper()
	me := v.Players.Enter(v.Context(), ssh.FingerprintSHA256(player.Key.PublicKey())).Player()
	for i, name := range boardRegulars {
		entry := domain.Entry{Player: domain.PlayerID(1000 + i), Name: name, Score: top - fall*i, At: time.Now().AddDate(0, 0, -(i+1)%3*(i+2)/2)}
		if mode != "duel" {
			entry.Run, entry.Elapsed = fmt.Sprint("run", i), time.Duration(260-9*i)*time.Second
		}
		if i+1 == rank {
			entry.Player, entry.Name, entry.At = me.ID, me.Name, time.Now()
		}
		v.Players.Boards().Offer(domain.Board{Game: game, Mode: mode}, entry)
	}
}

func TestBoardScreens(t *testing.T) {
	pinScreens(t, "boards", func(g *gallery) {
		ada := g.player("ada")
		g.crowdBoard("snake", "classic", 112, 5, ada, 5)
		g.crowdBoard("snake", "duel", 1412, 13, ada, 2)
		g.crowdBoard("2048", "classic", 71_208, 3104, ada, 19)
		s := g.pin(g.open(ada, "").press("b", "1"), "snake")
		g.pin(s.press(arcadetest.Right), "empty")
		g.pin(s.press("2", arcadetest.Left, arcadetest.Left, "\t", "m"), "ratings")
		g.pin(s.press("4", "\t", "\t", arcadetest.Down), "far-down")
	})
}

func TestDuelScreens(t *testing.T) {
	pinScreens(t, "duel", func(g *gallery) {
		ada := g.player("ada")
		g.crowdBoard("snake", "duel", 1412, 13, ada, 4)
		g.player("bob").Lines("duel 24 --plain")
		s := g.pin(g.open(ada, "").press("v"), "menu")
		g.pin(s.press(arcadetest.Left, arcadetest.Down), "hard")
		g.pin(s.press(arcadetest.Left, arcadetest.Down), "medium")
		g.pin(s.press(arcadetest.Right, arcadetest.Right, "3"), "waiting")
		g.pin(s.press("q", "r", "tea time", arcadetest.Enter), "room")
	})
}

func TestWatchListScreens(t *testing.T) {
	pinScreens(t, "watch", func(g *gallery) {
		s := g.pin(g.open(g.player("ada"), "").press("w"), "empty")
		for i, command := range []string{"2048 --seed 1", "snake --mode maze", "guess --mode marathon", "24", "2048 --seed 2"} {
			if lines := g.player(boardRegulars[i]).Lines(command + " --plain"); i%4 == 0 {
				lines.Send(strings.Repeat("a\ns\nd\ns\n", 12-2*i))
			}
			g.Pass(0)
		}
		g.player("cy").Lines("watch grace --plain")
		g.Pass(time.Second)
		g.pin(s.press("q", "w"), "list")
	})
}

func TestHistoryScreens(t *testing.T) {
	pinScreens(t, "history", func(g *gallery) {
		ada := g.player("ada")
		g.pin(g.open(ada, "").press("h"), "empty").press("\x03")
		play := func(command string, lines ...string) {
			session := g.Connect(ada.Key).Lines(command + " --plain")
			for _, line := range lines {
				g.Pass(7 * time.Second)
				session.Send(line)
			}
			session.EndInput()
			session.Wait()
			g.Pass(41 * time.Minute)
		}
		slides := strings.Repeat("a\ns\nd\ns\n", 5)
		play("2048", slides, slides, slides)
		play("snake", "a", "w")
		play("duel guess --bot hard", "0123")
		play("2048", slides)
		play("guess --seed 1", "1234", "5678", "7056", "7356")
		play("24", "", "", "")
		s := g.pin(g.open(g.Connect(ada.Key), "").press("h"), "runs")
		g.pin(s.press(arcadetest.Down, "\t"), "review")
	})
}
