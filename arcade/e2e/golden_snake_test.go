package e2e_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/snake"
)

var steering = []struct {
	key  string
	step snake.Point
}{{"w", snake.Point{Y: -1}}, {"a", snake.Point{X: -1}}, {"s", snake.Point{Y: 1}}, {"d", snake.Point{X: 1}}}

// towardFood is the first key of the shortest way to the food, or of any way that is free.
func towardFood(view snake.View) (key string) {
	firstKeys, queue := map[snake.Point]string{view.Body[0]: ""}, view.Body[:1:1]
	for ; len(queue) > 0 && firstKeys[view.Food] == ""; queue = queue[1:] {
		for _, way := range steering {
			to := snake.Point{X: queue[0].X + way.step.X, Y: queue[0].Y + way.step.Y}
			_, seen := firstKeys[to]
			if !seen && min(to.X, to.Y) >= 0 && int(to.X) < view.Width && int(to.Y) < view.Height && !slices.Contains(view.Body, to) && !slices.Contains(view.Walls, to) {
				key = cmp.Or(firstKeys[queue[0]], way.key)
				firstKeys[to], queue = key, append(queue, to)
			}
		}
	}
	return cmp.Or(firstKeys[view.Food], key)
}

// stepToFood plays one tick, on any terminal.
func (s seated) stepToFood(name string) snake.View {
	view := func() snake.View { return s.v.scene(name).View.(snake.View) }
	before := view()
	for s.press(towardFood(before)); view().Ticks == before.Ticks && view().End == ""; {
		s.v.Pass(35 * time.Millisecond)
	}
	return view()
}

// eatUntil stops just after the tick that brings a score.
func (s seated) eatUntil(name string, score int) seated {
	s.v.Helper()
	for s.v.scene(name).Score < score {
		if s.stepToFood(name).End != "" {
			s.v.Fatalf("the snake crashed:\n%s", s.Text())
		}
	}
	return s
}

func TestSnakeScreens(t *testing.T) {
	pinScreens(t, "snake", func(g *gallery) {
		ada := g.player("ada")
		game := g.pin(g.open(ada, "snake"), "ready")
		g.pin(game.eatUntil("ada", 5), "faster")
		game.press("q")
		g.pin(game, "quit").press("y", arcadetest.CtrlC)
		run := g.list(ada, "history")[0].Text("run")

		game = g.open(ada, "snake")
		g.pin(game.eatUntil("ada", 6), "best")
		game.eatUntil("ada", 16)
		for range 9 {
			game.stepToFood("ada")
		}
		g.pin(game, "playing")
		g.pin(g.open(g.player("bob"), "watch ada"), "watching").press(arcadetest.CtrlC)
		g.pin(game.press("p"), "paused")
		g.pin(game.press("?"), "rules").press(arcadetest.Enter, "x", "p")
		for g.scene("ada").View.(snake.View).End == "" {
			g.Pass(50 * time.Millisecond)
		}
		g.Pass(250 * time.Millisecond)
		g.pin(game, "crash")

		game = g.open(ada, "challenge "+run).press("w")
		g.Pass(800 * time.Millisecond)
		g.pin(game, "ghost").press(arcadetest.CtrlC)
		game = g.open(ada, "replay "+run)
		g.Pass(4 * time.Second)
		g.pin(game, "replay")
	})
}

func TestSnakeModeScreens(t *testing.T) {
	pinScreens(t, "snake-modes", func(g *gallery) {
		for _, mode := range []string{"small", "wrap", "maze"} {
			g.pin(g.open(g.player(mode), "snake --mode "+mode).eatUntil(mode, 3), mode).press(arcadetest.CtrlC)
		}
		duel := g.open(g.player("ada"), "duel snake")
		g.open(g.player("bob"), "duel snake")
		g.pin(duel, "duel-countdown")
		g.Pass(3500 * time.Millisecond)
		g.pin(duel, "duel")
	})
}

func TestArenaScreens(t *testing.T) {
	pinScreens(t, "arena", func(g *gallery) {
		arena := g.open(g.player("ada"), "arena")
		g.Pass(500 * time.Millisecond)
		g.pin(arena, "safe")
		g.Pass(40 * time.Second)
		g.pin(arena, "watching").press(arcadetest.Enter)
		g.Pass(1300 * time.Millisecond)
		for _, key := range []string{"w", "a", "s", "d", "w", "a", "s"} {
			arena.press(key)
			g.Pass(360 * time.Millisecond)
		}
		g.pin(arena, "playing")
	})
}
