package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
)

func TestTheDailyScreenGivesOneTryACardAndTurnsAtMidnight(t *testing.T) {
	atVenue(t, func(v *venue) {
		v.Pass(24*time.Hour - 5*time.Minute)
		ada := v.player("ada")
		daily := v.sit(ada, "").shows(fmt.Sprint(len(game.With(games.All(), "daily")), " to play")).press("d").shows("2000-01-01", "Streak: 0 days").press("2").shows("Hand 1/10", "30s")
		daily.solveHand()
		v.sit(ada, "").press("d").shows("to finish", "24: not finished")
		v.refuses(ada, "daily 24 --json", "you have had your one try")
		daily.press(arcadetest.Escape).shows("no second try").press("y", "q").shows("✓ scored 1", "24: 1/10 [+]", "Streak: 1 day")
		if daily.press("c"); !strings.Contains(daily.Raw(), "\x1b]52;c;QXJjYWRlIGRhaWx5IDIwMDAtMDEtMDEK") {
			t.Error("the card was not offered to the clipboard")
		}
		bob := v.sit(v.player("bob"), "").press("d", "j", "b").shows("ada").press(arcadetest.Enter).shows("play it yourself first")

		v.Pass(5 * time.Minute)
		daily.shows("2000-01-02", "24: not played", "Streak: 1 day").press("2", arcadetest.Escape, "y", "q").shows("Streak: 2 days")
		bob.shows("No scores yet").press("\t", arcadetest.Enter).shows("Replay: ada")
	})
}
