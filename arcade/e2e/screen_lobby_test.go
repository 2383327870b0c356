package e2e_test

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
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
