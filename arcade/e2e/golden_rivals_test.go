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

var boardRegulars = []string{"grace", "linus", "margaret", "fizzy-dingo-81", "ken", "Łukasz", "barbara", "dennis", "azure-gator-59", "radia",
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
		g.pin(s.press(arcadetest.Right, arcadetest.Right, "3").pastGuide(), "waiting")
		g.pin(s.press("q", "r", "tea time", arcadetest.Enter), "room")
	})
}

func TestWatchListScreens(t *testing.T) {
	pinScreens(t, "watch", func(g *gallery) {
		s := g.pin(g.open(g.player("ada"), "").press("w"), "empty")
		// Equal scores would be listed in the order of the players' random ids.
		g.player("grace").Lines("2048 --seed 1 --plain").Send(strings.Repeat("a\ns\nd\ns\n", 30))
		g.player("fizzy-dingo-81").Lines("2048 --seed 2 --plain").Send(strings.Repeat("a\ns\nd\ns\n", 6))
		g.player("margaret").Lines("guess --mode marathon --seed 1 --plain").Send("1234\n7356")
		g.player("linus").Lines("snake --mode maze --plain")
		cards := g.player("ken").Lines("24 --json")
		for range 3 {
			cards.Send(rightAnswerTo(cards.Await("hand")))
		}
		g.Pass(0)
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
		cards := g.Connect(ada.Key).Lines("24 --json")
		for hand := range 9 {
			answer := rightAnswerTo(cards.Await("hand"))
			if g.Pass(6 * time.Second); hand%3 == 2 {
				answer = ""
			}
			cards.Send(answer)
		}
		cards.Wait()
		s := g.pin(g.open(g.Connect(ada.Key), "").press("h"), "runs")
		g.pin(s.press(arcadetest.Down, "\t"), "review")
		g.pin(s.press("q", "\x1b[F"), "best")
	})
}
