package lag

import (
	"image"
	"slices"
	"testing"
	"time"

	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

func frameOf(view snake.View, at time.Time) frame {
	point := func(p snake.Point) image.Point { return image.Pt(int(p.X), int(p.Y)) }
	f := frame{at: at, alive: true, head: point(view.Body[0]), food: new(point(view.Food))}
	// Tail first, so that the planner cannot rely on the order.
	for i := len(view.Body) - 1; i > 0; i-- {
		f.body = append(f.body, point(view.Body[i]))
	}
	return f
}

func replay(t *testing.T, moves []string) snake.View {
	t.Helper()
	rules := snake.Rules()
	game, err := rules.New(engine.Setup{Game: rules.Name, Mode: engine.Classic, Version: rules.Version, Seed: engine.NumberedSeed(1)})
	if err != nil {
		t.Fatal(err)
	}
	for _, move := range moves {
		if game.Apply(engine.Move{Text: move}) != nil {
			break
		}
	}
	return game.View().(snake.View)
}

// playPlanned plays 400 ticks of the real rules. Each key counts for the tick
// on which it was pressed, but the screen lacks it for some ticks more.
func playPlanned(t *testing.T, staleTicks int, dropFirstTurn bool) snake.View {
	t.Helper()
	now, moves := time.Unix(1000, 0), []string{""}
	player := newPlanner(frameOf(replay(t, nil), now))
	for range 400 {
		known := make([]string, len(moves))
		copy(known, moves[:max(0, len(moves)-staleTicks)])
		// A predicted crash is not drawn.
		if shown := replay(t, known); shown.End == "" {
			player.see(frameOf(shown, now))
		}
		tick := replay(t, moves).Tick
		pressed := player.nextMove()
		if pressed.Before(now) || pressed.After(now.Add(tick)) {
			t.Fatalf("move %d comes %v after its frame, in a tick of %v", len(moves), pressed.Sub(now), tick)
		}
		key := player.move(pressed)
		if key != "" && dropFirstTurn {
			key, dropFirstTurn = "", false
		}
		now, moves = now.Add(tick), append(moves, key)
	}
	return replay(t, moves)
}

func TestThePlannerKeepsItsOwnReckoning(t *testing.T) {
	for _, c := range []struct {
		name          string
		staleTicks    int
		dropFirstTurn bool
	}{
		{"a screen that is up to date", 0, false},
		{"a screen that lacks the last two ticks' keys", 2, false},
		{"a turn that is dropped", 0, true},
	} {
		if got := playPlanned(t, c.staleTicks, c.dropFirstTurn); got.End != "" || got.Score < 25 {
			t.Errorf("%s: scored %d, and ended with %q", c.name, got.Score, got.End)
		}
	}
}

func TestOneLateFrameHardlyMovesThePlannersClock(t *testing.T) {
	start := time.Unix(1000, 0)
	player := newPlanner(frameOf(replay(t, nil), start))
	player.see(frameOf(replay(t, []string{""}), start))
	player.food = nil // So that it goes straight on.
	player.move(player.nextMove())
	player.see(frameOf(replay(t, []string{"", ""}), start.Add(210*ms)))
	if got := player.due.Sub(start); got != 180*ms {
		t.Errorf("a frame 40 ms late moved the clock from 170 ms to %v, want 180 ms", got)
	}
}

func TestFoodEatenUnawaresLengthensTheTail(t *testing.T) {
	start := time.Unix(1000, 0)
	player := &planner{position: drawn("..... ..abc"), shown: image.Pt(2, 1), due: start}
	player.move(start)
	want := drawn("..... .abcd").body
	player.see(frame{at: player.due, alive: true, head: want[0], body: want[1:]})
	if !slices.Equal(player.body, want) {
		t.Errorf("the snake is %v, want %v", player.body, want)
	}
}
