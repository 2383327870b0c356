package e2e_test

import "testing"

func TestSnakeScreens(t *testing.T) {
	pinScreens(t, "snake", func(g *gallery) {
		g.pin(g.open(g.player("ada"), "snake"), "ready")
	})
}
