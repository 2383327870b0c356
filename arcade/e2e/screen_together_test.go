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

func TestTheLobbyShowsPlayersAndRecordsAsTheyHappen(t *testing.T) {
	atVenue(t, func(v *venue) {
		lobby := v.sit(v.player("ada"), "").shows("1 here, 0 playing")
		boards := v.sit(v.player("cy"), "").press("b", "2").shows("No scores yet")
		game := v.sit(v.player("bob"), "24")
		game.solveHand()
		v.Pass(3 * time.Second)
		lobby.shows("3 here, 1 playing").find(`bob +24 classic +(1)`)
		game.press(arcadetest.Escape, "y")
		v.Pass(3 * time.Second)
		lobby.shows("New record: 1 by bob in 24 classic", "0 playing")
		boards.find(`1  bob +(1) `)
	})
}

func TestManyArrivalsCostALobbyFewRepaints(t *testing.T) {
	atVenue(t, func(v *venue) {
		lobby := v.sit(v.player("ada"), "")
		v.Pass(time.Second)
		before, crowd := lobby.Writes(), v.Connect(nil)
		for range 9 {
			crowd.Lines("guess --json").Await("start")
			v.Pass(100 * time.Millisecond)
		}
		v.Pass(5 * time.Second)
		if repaints := lobby.shows("10 here, 9 playing").Writes() - before; repaints > 2 {
			t.Errorf("nine arrivals in a second cost %d repaints", repaints)
		}
	})
}

func TestAWatcherSeesTheGameUntilThePlayerSaysNo(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "guess --mode marathon")
		bob := v.player("bob")
		bob.Output("settings theme ascii")
		watcher := v.sitAt(phone, bob, "").press("w").shows("ada").press(arcadetest.Enter).shows("Watching ada", "+---+")
		game.press("0123", arcadetest.Enter)
		v.Pass(time.Second)
		watcher.shows("1 0123")
		game.shows("1 watching").press("q", "y")
		watcher.shows("Game over")

		game.press(arcadetest.Enter, "0456\r")
		v.Pass(3 * time.Second)
		watcher.shows("1 0456")
		for range 3 {
			v.Pass(10 * time.Minute)
			game.press("\t")
		}
		watcher.shows("Watching ada")

		game.press("!")
		v.Pass(time.Second)
		watcher.shows("turned watching off").hides("0456")
		game.hides("1 watching")
	})
}

func TestADuelOnScreenIsRatedAndHasARematchAndAForfeit(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.sit(v.player("ada"), "").press("v", "2").shows("Waiting for an opponent")
		bob := v.sit(v.player("bob"), "").shows("1 waiting").press("v", "2").shows("You vs ada")
		for range 5 {
			v.Pass(3 * time.Second)
			if ada.hand() != bob.hand() {
				t.Fatalf("the hands differ: %v and %v", ada.hand(), bob.hand())
			}
			ada.solveHand()
			bob.shows("ada took it")
		}
		ada.toResult().shows("Hands: 5 to 0", "Rating 1200 → 1216").press(arcadetest.Enter).shows("Waiting for bob")
		bob.shows("Rating 1200 → 1184", "ada wants a rematch!").press(arcadetest.Enter).shows("You vs ada")
		ada.shows("You vs bob")
		v.Pass(34 * time.Second) // both sit through a hand
		ada.press(arcadetest.Escape).shows("Leave the duel?").press("y").shows("forfeit")
		bob.toResult().shows("Rating 1184 → 1201", "ada has left").press("r").shows("Replay: bob")
	})
}

func TestFriendsMeetInARoomAndALonePlayerIsOfferedABot(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.sit(v.player("ada"), "").press("v", "r", "Tea Time", arcadetest.Enter).shows("duel snake --room tea-time")
		bob := v.sit(v.player("bob"), "duel snake --room TEA-time").shows("Round 1", "ada", "↑ you")
		for range 2 {
			ada.press("w")
			v.Pass(7 * time.Second)
		}
		v.Pass(30 * time.Second)
		bob.shows("Rounds:", "a friendly in a room")

		cy := v.sit(v.player("cy"), "duel guess").press("b").hides("bot")
		v.Pass(10 * time.Second)
		cy.shows("Press b to play a bot").press("b").shows("You vs bot-")
		v.Pass(8 * time.Minute)
		cy.shows("The secret was", "against a bot")
	})
}

func TestADuelIsWatchedAndListedFromTheWatchedPlayersSide(t *testing.T) {
	atVenue(t, func(v *venue) {
		v.sit(v.player("ada"), "duel 24")
		bob, cy := v.sit(v.player("bob"), "duel 24"), v.player("cy")
		v.Pass(3 * time.Second)
		bob.solveHand()
		v.sit(cy, "watch bob").shows("bob  1 : 0  ada")
		v.has(v.list(cy, "live")[0], "name=bob", "score=1")
	})
}

func TestADuelThatOnlyABotIsStillPlayingIsStoredAtAShutdown(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		duel := v.sit(ada, "duel guess")
		v.Pass(10 * time.Second)
		duel.press("b")
		v.Pass(3 * time.Second)
		duel.press("0123\r0124\r0125\r0126\r0127\r0128\r0129\r").shows("Waiting for bot-").press("q", "y").shows("Leaderboards")
		v.Restart()
		if runs := v.list(v.Connect(ada.Key), "history"); len(runs) != 1 {
			t.Errorf("the history has %d runs", len(runs))
		}
	})
}

func TestTheArenaHasBotsARespawnAndABoard(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		arena := v.sit(ada, "arena")
		v.Pass(500 * time.Millisecond)
		arena.shows("LENGTHS", "██ You", "bot-")
		other := v.sit(v.player("bob"), "arena")
		v.Pass(250 * time.Millisecond)
		other.shows("AA ada")
		v.Pass(10 * time.Second)
		arena.shows("Enter to come back").hides("██ You").press(arcadetest.Enter)
		v.Pass(250 * time.Millisecond)
		longest := arena.shows("██ You").find(`Longest life (\d+)`)
		arena.press("q", "y").find(`ada \(you\) +(` + longest + `) `)
		arena.press("r", "\x1b[F").shows("Replay: ada", "end")
		if runs := v.list(ada, "history"); len(runs) != 1 {
			t.Errorf("one visit left %d runs", len(runs))
		}
	})
}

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

func TestTheProfileLinksDevicesAndTellsOfBeingOvertaken(t *testing.T) {
	atVenue(t, func(v *venue) {
		score := func(client *arcadetest.Client, hands int) {
			game := v.sit(client, "24")
			for range hands {
				game.solveHand()
			}
			game.press(arcadetest.CtrlC).shows("run is saved with a score of")
		}
		ada := v.player("ada")
		score(ada, 1)
		score(v.player("bob"), 2)
		score(ada, 1) // playing on, straight from the command line, must not use the news up

		laptop := v.sit(v.Connect(ada.Key), "").shows("You were overtaken by bob: #1 → #2 in 24 classic")
		laptop.press("p").shows("Rival: bob with 2", "Recent scores")
		code := laptop.press(arcadetest.Left, "l").shows("Never share it").find(`link ([\w-]+)`)

		desktop := v.sit(v.Connect(arcadetest.NewKey(v)), "").press("p", arcadetest.Left, "e", "nonsense", arcadetest.Enter).shows("Link code", "nonsense")
		desktop.press("\x15", strings.ToLower(code), arcadetest.Enter).shows("Become one player with ada?", "For a week")
		desktop.press(arcadetest.Enter, "n").shows("in use").hides("Profile · ada")
		desktop.press("e", code, arcadetest.Enter).shows("Become one player with ada?").press("y").shows("Profile · ada")
		desktop.press(arcadetest.Down, "x", "y").shows("you are using").press(arcadetest.Up)

		laptop.press(arcadetest.Down).shows("newly linked").press(arcadetest.Down + "xyxy").hides("newly linked").shows("in use")
		desktop.press("q").hides("Hello, ada")
	})
}
