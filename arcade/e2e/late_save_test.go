package e2e_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

// claims checks that a guest's farewell has a code, which gives a new player the guest's one run.
func (v *venue) claims(farewell string) {
	v.Helper()
	command := regexp.MustCompile(`link \w{4}-\w{4}-\w{4}`).FindString(farewell)
	if command == "" {
		v.Fatalf("the guest got no code:\n%s", farewell)
	}
	ada := v.player("ada")
	ada.Output(command)
	if runs := v.list(ada, "history"); len(runs) != 1 || runs[0].Int("score") != 1 {
		v.Errorf("the code claimed %v", runs)
	}
}

func TestALateSaveReachesTheResultScreenAndGetsAGuestACode(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.scoreIn24(v.Connect(nil), "24")
		release := v.HoldDatabase()
		game.press(arcadetest.Escape, "y")
		v.Pass(15 * time.Second)
		game.shows("not saved yet")
		release()
		v.Pass(time.Minute)
		game.hides("not saved").shows("#1 of 1").press("\x03").Wait()
		v.claims(game.Raw())
	})
}

func TestAGuestWhoLeavesBeforeTheSaveGetsACodeThatWorksAfterIt(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.scoreIn24(v.Connect(nil), "24")
		release := v.HoldDatabase()
		game.press(arcadetest.Escape, "y")
		v.Pass(20 * time.Second)
		game.shows("not saved yet").press(arcadetest.CtrlC).Wait()
		if !strings.Contains(game.Raw(), "works once they are") {
			t.Errorf("the guest was told:\n%s", game.Text())
		}
		release()
		v.Pass(time.Minute)
		v.claims(game.Raw())
	})
}
