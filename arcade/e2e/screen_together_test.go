package e2e_test

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestAWatcherSeesTheGameUntilThePlayerSaysNo(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "guess --mode marathon")
		bob := v.player("bob")
		bob.Output("settings theme ascii")
		watcher := v.sitAt(phone, bob, "").press("w").shows("ada").press(arcadetest.Enter).shows("Watching ada", "-   -   -   -")
		game.press("0123", arcadetest.Enter)
		v.Pass(time.Second)
		watcher.shows("0   1   2   3")
		game.shows("1 watching").press("q", "y")
		watcher.shows("Game over")

		game.press(arcadetest.Enter, "0456\r")
		v.Pass(3 * time.Second)
		watcher.shows("0   4   5   6")
		for range 3 {
			v.Pass(10 * time.Minute)
			game.press("\t")
		}
		watcher.shows("Watching ada")

		game.press("!")
		v.Pass(time.Second)
		watcher.shows("turned watching off").hides("0   4   5   6")
		game.hides("1 watching")
	})
}

func TestTheArenaHasBotsARespawnAndABoard(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		arena := v.sit(ada, "arena")
		v.Pass(500 * time.Millisecond)
		arena.shows("LENGTHS", ":  You", "bot-")
		other := v.sit(v.player("bob"), "arena")
		v.Pass(250 * time.Millisecond)
		other.shows(":  ada")
		v.Pass(10 * time.Second)
		arena.shows("Enter play again").hides(":  You").press(arcadetest.Enter)
		v.Pass(250 * time.Millisecond)
		longest := arena.shows(":  You").find(`Longest life (\d+)`)
		arena.press("q", "y").find(`ada \(you\) +(` + longest + `) `)
		arena.press("r", "\x1b[F").shows("Replay: ada", "end")
		if runs := v.list(ada, "history"); len(runs) != 1 {
			t.Errorf("one visit left %d runs", len(runs))
		}
	})
}
