package e2e_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

func TestADuelOnScreenIsRatedAndHasARematchAndAForfeit(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.sit(v.player("ada"), "").press("v", "2").pastGuide().shows("Waiting for an opponent")
		bob := v.sit(v.player("bob"), "").shows("1 waiting").press("v", "2").pastGuide().shows("You vs ada")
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
		bob := v.sit(v.player("bob"), "duel snake --room TEA-time").shows("Round 1", "ada", " you")
		for range 2 {
			ada.press("w")
			v.Pass(7 * time.Second)
		}
		v.Pass(30 * time.Second)
		bob.shows("Rounds:", "a friendly in a room")

		cy := v.sit(v.player("cy"), "duel guess").shows("play a bot now").press("b").shows("bot-medium")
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
		duel := v.sit(ada, "duel guess --bot medium")
		v.Pass(3 * time.Second)
		duel.press("0123\r0124\r0125\r0126\r0127\r0128\r0129\r").shows("Waiting for bot-").press("q", "y").shows("Leaderboards")
		v.Restart()
		if runs := v.list(v.Connect(ada.Key), "history"); len(runs) != 1 {
			t.Errorf("the history has %d runs", len(runs))
		}
	})
}

func TestABotComesAtOnceInPlaceOfWhoeverWaitsAndKeepsItsStrength(t *testing.T) {
	for number, name := range map[string]string{"1": "snake", "2": "24", "3": "guess"} {
		atVenue(t, func(v *venue) {
			bob := v.sit(v.player("bob"), "duel "+name)
			ada := v.sit(v.player("ada"), "").press("v", arcadetest.Left).shows("Hard bot").press(number).pastGuide().shows("bot-hard")
			cy := v.sit(v.player("cy"), "").press("v", strings.Repeat("j", int(number[0]-'1')), "e").pastGuide().shows("bot-easy")
			bob.shows("Waiting for an opponent").press("h").shows("bot-hard")
			v.Pass(9 * time.Minute)
			cy.shows("Enter rematch").press(arcadetest.Enter).hides("Enter rematch").shows("bot-easy")
			for _, player := range []seated{ada, bob, cy} {
				player.rang(0)
			}
		})
	}
}

func TestTheBellRingsOnlyForWhoeverWaitedAndWantsEffects(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.sit(v.player("ada"), "duel 24").rang(0).press("?")
		v.sit(v.player("bob"), "duel 24").shows("ada").rang(0)
		ada.shows("bob").rang(1)

		quiet := v.player("cy")
		quiet.Output("settings effects off")
		cy := v.sit(quiet, "duel guess").hides("bell")
		v.sit(v.player("dee"), "duel guess")
		cy.shows("dee").rang(0)
	})
}

// commandString matches an operating system command, whose last byte is the bell's.
var commandString = regexp.MustCompile("\x1b\\][^\a]*\a")

func (s seated) rang(times int) seated {
	s.v.Helper()
	if got := strings.Count(commandString.ReplaceAllString(s.Raw(), ""), "\a"); got != times {
		s.v.Errorf("the bell rang %d times, want %d:\n%s", got, times, s.Text())
	}
	return s
}
