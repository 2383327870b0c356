package snake

import (
	"slices"
	"testing"

	"example.com/arcade/engine"
)

// busyStep keeps every seat taken by a bot that now and then leaves or fumbles.
func busyStep(f *Field, r *engine.Rand) engine.Move {
	for seat := range engine.Seat(ArenaSeats) {
		switch chance := r.IntN(1000); {
		case chance == 0:
			f.Remove(seat)
		case chance < 10:
			f.Turn(seat, compass[r.IntN(4)])
		}
		f.Spawn(seat)
		f.Autopilot(seat, r)
	}
	return f.Step()
}

func busyField(seed uint64, ticks int) (*Field, *engine.Rand) {
	f, r := NewField(engine.NumberedSeed(seed)), engine.NumberedSeed(seed).Draw("players", 0)
	for range ticks {
		busyStep(f, r)
	}
	return f, r
}

func TestABusyFieldKeepsItsRules(t *testing.T) {
	f, r := busyField(1, 0)
	ends, before := map[Cause]int{}, f.View()
	for range 3000 {
		busyStep(f, r)
		view := f.View()
		checkCells(t, f, view)
		for seat, s := range view.Snakes {
			switch was := before.Snakes[seat]; {
			case was.Body == nil && s.Body != nil:
				checkSpawn(t, view, seat)
			case was.Body != nil && s.Body == nil:
				ends[s.End]++
				if s.Length != was.Length || (s.Killer != engine.Nobody) != (s.End == HitSnake) {
					t.Fatalf("%+v died as %+v", was, s)
				}
			case s.Body != nil:
				length := was.Length
				if slices.Contains(before.Food, s.Body[0]) {
					length++
				}
				if s.Length != length || s.Body[0] != was.Body[0].step(s.Heading) || !slices.Equal(s.Body[1:], was.Body[:length-1]) {
					t.Fatalf("%+v moved to %+v", was, s)
				}
			}
		}
		before = view
	}
	t.Logf("deaths: %v", ends)
	if len(ends) != 4 || ends[""] > 0 {
		t.Error("some way to die was not tried")
	}
}

func checkCells(t *testing.T, f *Field, view ArenaView) {
	g := newGrid(arenaWidth, arenaHeight)
	lay := func(cells []Point, what tile) {
		for _, p := range cells {
			if g.at(p) != emptyTile {
				t.Fatalf("tick %d: %v is off the field or holds two things", view.Ticks, p)
			}
			g.set(p, what)
		}
	}
	lay(view.Food, foodTile)
	for seat, s := range view.Snakes {
		lay(s.Body, tileOf(engine.Seat(seat)))
	}
	if string(g.tiles) != string(f.grid.tiles) || len(view.Food) < leastFood || len(view.Food) > mostFood {
		t.Fatalf("tick %d: the grid differs from the view, or %d foods are too few or too many", view.Ticks, len(view.Food))
	}
}

func checkSpawn(t *testing.T, view ArenaView, seat int) {
	s := view.Snakes[seat]
	ahead := s.Body[0]
	for range spawnRunway {
		ahead = ahead.step(s.Heading)
	}
	if s.Length != 3 || s.End != "" || s.Killer != engine.Nobody ||
		min(ahead.X, ahead.Y) < 0 || ahead.X >= arenaWidth || ahead.Y >= arenaHeight {
		t.Fatalf("spawned as %+v", s)
	}
	for i, other := range view.Snakes {
		if i != seat && other.Body != nil && other.Body[0].distance(s.Body[0]) <= spawnBerth {
			t.Fatalf("%v spawned beside %v", s.Body[0], other.Body[0])
		}
	}
}

func TestRequests(t *testing.T) {
	const seat = 5
	spawn, remove := (*Field).Spawn, (*Field).Remove
	step := func(f *Field, _ engine.Seat) { f.Step() }
	type script = []func(*Field, engine.Seat)
	for name, c := range map[string]struct {
		script script
		want   engine.Standing
	}{
		"a spawn waits for the step":       {script{spawn}, engine.Standing{}},
		"a spawn":                          {script{spawn, step}, engine.Standing{Score: 3}},
		"a spawn withdrawn":                {script{spawn, remove, step}, engine.Standing{}},
		"a spawn after an idle removal":    {script{remove, spawn, step}, engine.Standing{Score: 3}},
		"a removal":                        {script{spawn, step, remove, step, step}, engine.Standing{Score: 3, Over: true}},
		"a spawn while alive is forgotten": {script{spawn, step, spawn, step, remove, step, step}, engine.Standing{Score: 3, Over: true}},
		"a handover shows the old end":     {script{spawn, step, remove, spawn, step}, engine.Standing{Score: 3, Over: true}},
		"and then the new snake":           {script{spawn, step, remove, spawn, step, step}, engine.Standing{Score: 3}},
	} {
		f := NewField(engine.NumberedSeed(2))
		for _, act := range c.script {
			act(f, seat)
		}
		view := f.View()
		view.Seat = seat
		if got := view.Standing(); got != c.want {
			t.Errorf("%s: %+v, want %+v", name, got, c.want)
		}
	}
}

func TestUnknownAndEmptySeatsAreIgnored(t *testing.T) {
	f, r := busyField(1, 0)
	f.Spawn(engine.Nobody)
	f.Spawn(ArenaSeats)
	for _, seat := range []engine.Seat{engine.Nobody, 3, ArenaSeats} {
		f.Remove(seat)
		f.Turn(seat, Up)
		f.Autopilot(seat, r)
	}
	if move := f.Step(); move != (engine.Move{Wait: ArenaTick}) || f.View().Standing() != (engine.Standing{}) {
		t.Errorf("the tick is %+v", move)
	}
}

func TestTheDeadTurnIntoFoodAndTheOldestFoodGoes(t *testing.T) {
	f := NewField(engine.NumberedSeed(1))
	for r := f.seed.Draw("more", 0); len(f.food) < mostFood-1; {
		p, _ := f.grid.dropFood(r)
		f.food = append(f.food, p)
	}
	f.Spawn(0)
	f.Step()
	before := f.View()
	f.Remove(0)
	f.Step()
	remains := []Point{before.Snakes[0].Body[0], before.Snakes[0].Body[2]}
	slices.SortFunc(remains, rowByRow)
	want := slices.Concat(before.Food[1:], remains)
	view := f.View()
	checkCells(t, f, view)
	if !slices.Equal(view.Food, want) || view.Snakes[0].End != Quit {
		t.Errorf("the food is %v, want %v", view.Food, want)
	}
}

func TestASpawnWaitsForRoom(t *testing.T) {
	f := bareField(engine.NumberedSeed(1))
	for i := range f.grid.tiles {
		f.grid.tiles[i] = wallTile
	}
	f.Spawn(0)
	if f.Step(); f.alive(0) {
		t.Fatal("a snake spawned with no room")
	}
	clear(f.grid.tiles)
	if f.Step(); !f.alive(0) {
		t.Error("the request was lost")
	}
}

func TestNoSeatHasFirstChoiceOfSpots(t *testing.T) {
	var won [ArenaSeats]int
	for seed := range uint64(320) {
		// A strip so short that it has room for one new snake.
		f := &Field{pit: newPit(spawnRunway+sharedLength, 1, ArenaSeats), seed: engine.NumberedSeed(seed)}
		for seat := range engine.Seat(ArenaSeats) {
			f.Spawn(seat)
		}
		f.Step()
		for seat, s := range f.View().Snakes {
			if s.Body != nil {
				won[seat]++
			}
		}
	}
	if slices.Min(won[:]) < 8 || slices.Max(won[:]) > 36 {
		t.Errorf("the seats got the spot %v times, want about 20 each", won)
	}
}

func TestReversingTheSeatsChangesNoOutcome(t *testing.T) {
	f, r := busyField(2, 200)
	mirror := bareField(f.seed)
	mirror.ticks, mirror.food = f.ticks, slices.Clone(f.food)
	mirror.grid.fill(f.food, foodTile)
	other := func(seat engine.Seat) engine.Seat { return ArenaSeats - 1 - seat }
	for seat := range engine.Seat(ArenaSeats) {
		f.joining[seat] = false
		if s := f.snakes[seat]; s.alive() {
			mirror.place(other(seat), newBody(s.body.cells()), s.heading)
		}
	}
	for range 1000 {
		for seat := range engine.Seat(ArenaSeats) {
			f.Autopilot(seat, r)
			mirror.snakes[other(seat)].steering = f.snakes[seat].steering
		}
		f.Step()
		mirror.Step()
		for seat := range engine.Seat(ArenaSeats) {
			if !slices.Equal(f.snakes[seat].body.cells(), mirror.snakes[other(seat)].body.cells()) || !slices.Equal(f.food, mirror.food) {
				t.Fatalf("tick %d: seat %d fared differently", f.ticks, seat)
			}
		}
	}
	if !slices.ContainsFunc(mirror.snakes, func(s rival) bool { return s.end == HitSnake }) {
		t.Error("no snakes collided, so this proves little")
	}
}
