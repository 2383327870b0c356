package e2e_test

import (
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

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

func TestProgressOpensOnAGameThatWasPlayed(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.veteran("ada")
		ada.solves("classic", 2, 3)
		ada.solves("classic", 3, 3)
		profile := v.sit(ada.Client, "").press("p", "\t").shows("► 24", "last 2 runs", "older", "newer")
		profile.press(arcadetest.Up).shows("► Snake", "Nothing here yet.")
	})
}

func TestTheProfileAndTheDailyShowWhatMattersInAnyWindow(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.veteran("ada")
		v.veteran("bob").solves("daily", 3, 3)
		ada.solves("daily", 2, 3)
		ada.deduces("daily", 7)
		screen := v.sitAt(arcadetest.Terminal{Term: "xterm-256color"}, ada.Client, "")
		for _, step := range []struct{ keys, shows string }{
			{"d", "Streak|New ones come in|Guess the Number|Arcade daily"},
			{"s", "Arcade daily"},
			{"s4", "Today's tiles|press y to start"},
			{"nqp", "Rival: bob with 3|Recent scores"},
			{"\t", "Accuracy|Typical solve"},
			{"j", "Average tries|miss"},
			{"\t", "Effects|Follows your|✓ right"},
			{"\t", "in use|for a code"},
			{"l", "ssh arcade.test link|Never share it"},
		} {
			screen.press(step.keys)
			for _, size := range [][2]int{{40, 20}, {40, 60}, {60, 30}, {79, 20}, {79, 24}, {80, 20}, {100, 20}, {80, 60}, {119, 39}, {120, 40}, {200, 20}, {200, 60}} {
				screen.Resize(size[0], size[1])
				v.Pass(100 * time.Millisecond)
				screen.shows(strings.Split(step.shows, "|")...)
			}
		}
	})
}

func TestAGuestIsToldWhatAKeyWouldKeep(t *testing.T) {
	atVenue(t, func(v *venue) {
		guest := v.sitAt(arcadetest.Terminal{Width: 40, Height: 20}, v.Connect(nil), "")
		guest.press("p", arcadetest.Left).shows("You came without an SSH key.", "ssh-keygen", "scores.").press(arcadetest.Left).shows("until you leave")
	})
}
