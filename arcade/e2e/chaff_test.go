package e2e_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

// chatter sends a packet every 20 ms until it is stopped, as OpenSSH does while someone types.
func (v *venue) chatter(client *arcadetest.Client) (stop func()) {
	ctx, stop := context.WithCancel(v.Context())
	go func() {
		for ctx.Err() == nil {
			if _, _, err := client.SendRequest("chaff@arcade.test", false, nil); err != nil {
				return
			}
			time.Sleep(20 * time.Millisecond)
		}
	}()
	return stop
}

func TestChaffChangesNeitherTheMoveThatAKeyCountsForNorTheRoundTrip(t *testing.T) {
	t.Parallel()
	for _, roundTrip := range []time.Duration{0, 60 * time.Millisecond, 230 * time.Millisecond} {
		for _, reaction := range []time.Duration{0, 45, 92, 97, 103} {
			var outcomes [2]string
			for i, chaff := range []bool{false, true} {
				atVenue(t, func(v *venue) {
					ada, _ := v.farPlayer("ada", roundTrip)
					game := v.sit(ada, steadySnake+" --seed 1").settle()
					if chaff {
						defer v.chatter(ada)()
					}
					game.press("a").reach(cell(0, 10)).reach(cell(7, 10))
					v.Pass(reaction * time.Millisecond)
					game.press("w")
					v.Pass(5 * time.Second)
					shown := game.find(`(ada.*)\n`)
					game.press(arcadetest.CtrlC).Wait()
					path, _ := v.lastPath(ada)
					outcomes[i] = fmt.Sprint(corners(path), " ", shown)
				})
			}
			if outcomes[0] != outcomes[1] {
				t.Errorf("%v away, pressing %d ms after a frame: %q, but with chaff %q", roundTrip, reaction, outcomes[0], outcomes[1])
			}
		}
	}
}

func TestOnlyAMovingSnakesInputWaitsForItsTick(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		stop := v.chatter(ada)
		defer stop()
		game := v.sit(ada, steadySnake+" --seed 1").settle().press("a").reach(cell(2, 10))
		v.Pass(30 * time.Millisecond)
		game.press("p").hides("Paused")
		v.Pass(95 * time.Millisecond)
		if game.shows("Paused").press("x", "p").shows("Ready in 3").head() != cell(2, 10) {
			t.Errorf("the snake moved after the pause was pressed:\n%s", game.Text())
		}

		// Another session on the connection must not wait, and nor must anyone once the chaff stops.
		for _, change := range []func(){stop, func() { stop = v.chatter(ada); v.sit(ada, "") }} {
			change()
			v.Pass(3 * time.Second)
			game.reach(cell(9, 10))
			v.Pass(30 * time.Millisecond)
			game.press("x", "p").shows("Paused").press("x", "p")
		}
		stop()
	})
}
