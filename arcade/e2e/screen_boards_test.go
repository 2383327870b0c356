package e2e_test

import (
	"fmt"
	"strings"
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
		if first, wide := game.Cell(36, 11).Content, game.Cell(36, 12).Content; first != "2" || wide != "2" {
			t.Errorf("the scores' column holds %q and %q:\n%s", first, wide, game.Text())
		}
		game.press("m").shows("►4000  ada")
	})
}

func TestBoardsHaveHeadingsAPodiumAndEveryModeInAnyWindow(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.crowdBoard("snake", "classic", 112, 5, ada, 5)
		v.crowdBoard("snake", "duel", 1412, 13, ada, 2)
		for _, window := range [][2]int{{40, 20}, {60, 30}, {80, 24}, {120, 40}, {200, 55}} {
			s := v.sitAt(arcadetest.Terminal{Width: window[0], Height: window[1]}, ada, "").press("b")
			s.shows("RANK  PLAYER", "SCORE", "5  ada (you)", "small", "wrap", "maze", "daily", "duel", "arena", "2048").hides("2 24")
			if window[0] >= 80 && strings.Count(s.Text(), "grace") < 2 {
				t.Errorf("the leader is not on a podium:\n%s", s.Text())
			}
			if window[0] >= 120 && (strings.Count(s.Text(), "RANK") != 3 || !strings.Contains(s.Text(), "marathon")) {
				t.Errorf("a large window lacks a period, or another game's modes:\n%s", s.Text())
			}
			s.press("2", arcadetest.Left, arcadetest.Left).shows("RATING", "1412").hides("TIME").press("\x03")
		}
	})
}

func TestHistoryMarksMyBestAndTurnsItsPages(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		ada.Run("2048 --plain", strings.Repeat("a\ns\nd\ns\n", 9))
		for range 25 {
			v.Pass(3 * time.Second)
			ada.Run("guess --seed 1 --plain", "7356\n")
		}
		for window, onSecondPage := range map[[2]int]int{{80, 24}: 10, {200, 55}: 1} {
			s := v.sitAt(arcadetest.Terminal{Width: window[0], Height: window[1]}, ada, "").press("h")
			s.shows("WHEN (UTC)", "page 1").hides("★").press(arcadetest.Right).shows("page 2", "★ best, #1")
			if listed := strings.Count(s.Text(), "unranked"); listed != onSecondPage {
				t.Errorf("the second page has %d unranked runs, want %d:\n%s", listed, onSecondPage, s.Text())
			}
			s.press("\x1b[F").shows("★ Your best: #1 of 1").press(arcadetest.Left).shows("page 1").press("\t").shows("Review: ada", "7356")
		}
	})
}
