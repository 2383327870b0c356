package e2e_test

import (
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
)

// The frame is what the arcade draws around any game.
func TestFrameScreens(t *testing.T) {
	pinScreens(t, "frame", func(g *gallery) {
		ada := g.player("ada")
		game := g.open(ada, "24").press("?")
		g.Pass(4 * time.Second)
		g.pin(game, "rules-with-clock").press(arcadetest.Enter)
		g.admin().Output("admin announce Pizza is in the kitchen")
		g.Pass(0)
		g.pin(game, "announcement")
		g.pin(g.open(g.drop(ada), "resume"), "resuming")
	})
}
