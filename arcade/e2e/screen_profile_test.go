package e2e_test

import (
	"strings"
	"testing"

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
