package snake

import (
	"slices"
	"testing"
	"time"

	"example.com/arcade/engine"
)

func TestSoloPictures(t *testing.T) {
	for _, c := range []struct {
		name, mode, before, moves, after string
		score                            int
		end                              Cause
	}{
		{name: "goes straight on", moves: "..", before: `
			..A<<
			*....`, after: `
			A<<..
			*....`},
		{name: "turns", moves: "sd", before: `
			.A<<.
			*....`, after: `
			.v...
			*>A..`},
		{name: "ignores a reversal and a repeat", moves: "da", before: `
			*..A<`, after: `
			*A<..`},
		{name: "eats and grows", moves: ".", score: 1, before: `
			.*A<`, after: `
			*A<<`},
		{name: "hits the edge", moves: ".w", end: HitWall, before: `
			*.A<`, after: `
			*A<.`},
		{name: "hits an obstacle", moves: "..", end: HitWall, before: `
			#.A<*`, after: `
			#A<.*`},
		{name: "hits itself", moves: "s", end: HitSelf, before: `
			.A<*
			>>^.`, after: `
			.A<*
			>>^.`},
		{name: "follows its tail", moves: "sd", before: `
			.A<*
			.>^.`, after: `
			.v<*
			.>A.`},
		{name: "wraps sideways", mode: modeWrap, moves: "..", before: `
			A<.*..`, after: `
			...*A<`},
		{name: "wraps upward", mode: modeWrap, moves: "w.", before: `
			A<
			..
			.*`, after: `
			..
			A.
			^*`},
		{name: "fills the board", moves: "s", score: 1, end: Full, before: `
			A<<
			*>^`, after: `
			v<<
			A>^`},
	} {
		t.Run(c.name, func(t *testing.T) {
			pic := readPicture(c.before)
			game := &solo{
				mode: c.mode, grid: pic.pit(1).grid, walls: pic.walls, food: pic.food[0],
				body: newBody(pic.bodies[0]), heading: headingOf(pic.bodies[0]),
			}
			game.grid.fill(pic.walls, wallTile)
			for _, key := range c.moves {
				apply(t, game, engine.Move{Text: map[rune]string{'w': "w", 'a': "a", 's': "s", 'd': "d"}[key]})
			}
			view := game.View().(View)
			pic.bodies, pic.food = [][]Point{view.Body}, []Point{view.Food}
			pic.expect(t, c.after)
			if view.Score != c.score || view.End != c.end || view.Ticks != len(c.moves) {
				t.Errorf("score %d, end %q, %d ticks; want %d, %q, %d", view.Score, view.End, view.Ticks, c.score, c.end, len(c.moves))
			}
		})
	}
}

func TestSoloStart(t *testing.T) {
	for mode, side := range map[string]int16{"classic": 20, "small": 10, "wrap": 20, "maze": 20, "daily": 20} {
		view := start(t, setupOf(mode, 1)).View().(View)
		if view.Width != int(side) || view.Height != int(side) || view.Heading != Left || view.Mode != mode ||
			!slices.Equal(view.Body, []Point{{side / 2, side / 2}, {side/2 + 1, side / 2}}) ||
			view.Wrap != (mode == "wrap") || (view.Walls != nil) != (mode == "maze" || mode == "daily") {
			t.Errorf("%s starts as %+v", mode, view)
		}
	}
}

func TestTickLength(t *testing.T) {
	for _, c := range []struct {
		mode             string
		speed, score, ms int
	}{
		{"classic", 0, 0, 170}, {"classic", 0, 49, 72}, {"maze", 0, 50, 70}, {"wrap", 0, 300, 70},
		{"small", 0, 0, 220}, {"small", 0, 90, 120},
		{"classic", 1, 0, 1000}, {"small", 10, 40, 100}, {"wrap", 30, 0, 33}, {"wrap", 15, 0, 67},
	} {
		setup := setupOf(c.mode, 1)
		setup.Speed = c.speed
		game := start(t, setup).(*solo)
		game.score = c.score
		if want := time.Duration(c.ms) * time.Millisecond; game.Clock() != want || game.View().(View).Tick != want {
			t.Errorf("%+v: the tick is %v", c, game.Clock())
		}
	}
}

func TestSoloTakesOnlyTicks(t *testing.T) {
	game := start(t, setupOf("classic", 1))
	for _, move := range []engine.Move{{Kind: engine.Timeout}, {Kind: engine.Leave}, {Seat: 1}, {Text: "north"}} {
		if game.Apply(move) == nil || game.View().(View).Ticks != 0 {
			t.Errorf("%+v was taken as a tick", move)
		}
	}
}

// circuit follows a cycle through every cell: along the first column, and to
// and fro across the rest, leftward on the row where the snake starts.
func circuit(head Point, side int16) Direction {
	row, onward := head.Y, Down
	if side/2%2 == 0 {
		row, onward = side-1-row, Up
	}
	switch {
	case head.X == 0 && row > 0:
		return onward.opposite()
	case row%2 == 0 && head.X < side-1:
		return Right
	case row%2 == 1 && (head.X > 1 || row == side-1):
		return Left
	}
	return onward
}

// greedy heads for the food by any cell that is free.
func greedy(g *solo) Direction {
	best, least := Straight, 1000
	for _, d := range compass {
		next := g.body.head().step(d)
		if distance := next.distance(g.food); !g.grid.at(next).solid() && distance < least {
			best, least = d, distance
		}
	}
	return best
}

// checkTick restates the rules from two views, with none of the game's insides.
func checkTick(t *testing.T, before, after View) {
	next := before.Body[0].step(after.Heading)
	side := int16(before.Width)
	if before.Wrap {
		next = Point{(next.X + side) % side, (next.Y + side) % side}
	}
	kept, score, end := before.Body[:len(before.Body)-1], before.Score, Cause("")
	switch {
	case min(next.X, next.Y) < 0 || max(next.X, next.Y) >= side || slices.Contains(before.Walls, next):
		end = HitWall
	case slices.Contains(kept, next):
		end = HitSelf
	case next == before.Food:
		kept, score = before.Body, score+1
		if len(kept)+1+len(before.Walls) == before.Width*before.Height {
			end = Full
		}
	}
	moved := after.Body[0] == next && slices.Equal(after.Body[1:], kept)
	switch {
	case after.End != end || after.Score != score || after.Heading == before.Heading.opposite():
	case end == HitWall || end == HitSelf:
		if slices.Equal(after.Body, before.Body) {
			return
		}
	case end == Full || score == before.Score:
		if moved && after.Food == before.Food {
			return
		}
	case moved && !slices.Contains(after.Body, after.Food) && !slices.Contains(after.Walls, after.Food):
		return
	}
	t.Fatalf("a tick broke the rules, from\n%+v\nto\n%+v", before, after)
}

func playOut(t *testing.T, game engine.Game, steer func(View) Direction) View {
	view := game.View().(View)
	for view.End == "" {
		apply(t, game, engine.Move{Text: steer(view).Text()})
		after := game.View().(View)
		checkTick(t, view, after)
		view = after
	}
	return view
}

func TestRulesHoldUpToAFullBoard(t *testing.T) {
	for mode, want := range map[string]int{"small": 98, "classic": 398, "wrap": 398} {
		last := playOut(t, start(t, setupOf(mode, 7)), func(v View) Direction { return circuit(v.Body[0], int16(v.Width)) })
		if last.End != Full || last.Score != want {
			t.Errorf("%s ended by %q with %d, want a full board and %d", mode, last.End, last.Score, want)
		}
	}
}

func TestRulesHoldInCarelessPlay(t *testing.T) {
	for _, mode := range []string{"classic", "small", "wrap", "maze"} {
		ends := map[Cause]int{}
		for seed := range uint64(100) {
			game, r := start(t, setupOf(mode, seed)).(*solo), engine.NumberedSeed(seed).Draw("keys", 0)
			ends[playOut(t, game, func(View) Direction {
				if r.IntN(6) == 0 {
					return compass[r.IntN(4)]
				}
				return greedy(game)
			}).End]++
		}
		if ends[HitSelf] == 0 || (ends[HitWall] == 0) != (mode == "wrap") {
			t.Errorf("%s ended with %v", mode, ends)
		}
	}
}

func TestTwoRunsOfASeedDifferInFoodOnlyWhereASnakeLay(t *testing.T) {
	served := func(game engine.Game, steer func(View) Direction) []View {
		views := []View{game.View().(View)}
		for view := views[0]; view.End == "" && view.Score < 20; {
			apply(t, game, engine.Move{Text: steer(view).Text()})
			if view = game.View().(View); view.Score == len(views) {
				views = append(views, view)
			}
		}
		return views
	}
	same, cells := 0, map[Point]bool{}
	for seed := range uint64(10) {
		game := start(t, setupOf("classic", seed)).(*solo)
		quick := served(game, func(View) Direction { return greedy(game) })
		slow := served(start(t, setupOf("classic", seed)), func(v View) Direction { return circuit(v.Body[0], 20) })
		for k, a := range quick {
			cells[a.Food] = true
			if b := slow[k]; a.Food == b.Food {
				same++
			} else if !slices.Contains(a.Body, b.Food) && !slices.Contains(b.Body, a.Food) {
				t.Errorf("seed %d: food %d is at %v and at %v, though both were free", seed, k, a.Food, b.Food)
			}
		}
	}
	if same < 150 || len(cells) < 120 {
		t.Errorf("%d foods were shared, on %d different cells", same, len(cells))
	}
}

func TestOldViewsOutliveTheBuffer(t *testing.T) {
	game := start(t, setupOf("small", 3))
	var shared, copied [][]Point
	for range 10 * spareCells {
		cells := game.View().(View).Body
		shared, copied = append(shared, cells), append(copied, slices.Clone(cells))
		_ = append(cells, Point{-1, -1}) // a careless caller
		apply(t, game, engine.Move{Text: circuit(cells[0], smallSide).Text()})
	}
	if !slices.EqualFunc(shared, copied, slices.Equal) {
		t.Error("a body changed after it was handed out")
	}
}

func TestTenMinutesTakeAFewKilobytes(t *testing.T) {
	recording := engine.Recording{Setup: setupOf("classic", 1)}
	game := start(t, recording.Setup)
	for recording.Moves.Elapsed() < 10*time.Minute {
		view := game.View().(View)
		move := engine.Move{Wait: game.Clock()}
		if turn := circuit(view.Body[0], boardSide); turn != view.Heading {
			move.Text = turn.Text()
		}
		apply(t, game, move)
		recording.Moves.Append(move)
	}
	data, err := recording.MarshalBinary()
	t.Logf("%d ticks in %d bytes", recording.Moves.Len(), len(data))
	if err != nil || len(data) > 4096 {
		t.Errorf("the recording has %d bytes (%v)", len(data), err)
	}
}
