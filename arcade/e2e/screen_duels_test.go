package e2e_test

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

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
