package e2e_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/domain"
)

func TestTheBoardShowsMyNeighboursFarDownAndAlignsWideNames(t *testing.T) {
	atVenue(t, func(v *venue) {
		board := domain.Board{Game: "24", Mode: "classic"}
		for n := range 4100 {
			name := fmt.Sprint("p", n+1)
			if n == 1 {
				name = "山田たろう"
			}
			entry := domain.Entry{Player: domain.PlayerID(n + 1), Name: name, Score: 2, Elapsed: time.Duration(n), Run: name, At: time.Now()}
			if n >= 3999 {
				entry.Score, entry.Elapsed = 1, time.Hour+entry.Elapsed
			}
			v.Players.Boards().Offer(board, entry)
		}
		game := v.sit(v.player("ada"), "24")
		game.solveHand()
		game.press(arcadetest.Escape, "y").shows("Rank #4000 of 4101", "3999  p3999", "4001  p4000")
		game.press("b").shows("1  p1", "山田たろう", "3999  p3999", "4000  ada (you)", "4001  p4000")
		if first, wide := game.Cell(55, 4).Content, game.Cell(55, 5).Content; first != "2" || wide != "2" {
			t.Errorf("the scores' column holds %q and %q:\n%s", first, wide, game.Text())
		}
		game.press("m").shows("►4000  ada")
	})
}
