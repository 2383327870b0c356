package snake

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"example.com/arcade/engine"
)

func TestEveryLifeOnABusyFieldReplays(t *testing.T) {
	const seed = 3
	f, r := busyField(seed, 0)
	var recordings [ArenaSeats]*engine.Recording
	lives, longest, size, ticks := 0, 0, 0, 0
	for range 1200 {
		move, view := busyStep(f, r), f.View()
		for seat, recording := range recordings {
			view.Seat = engine.Seat(seat)
			if recording == nil {
				if view.Snakes[seat].Body != nil {
					recordings[seat] = &engine.Recording{Setup: setupOf(engine.Arena, seed)}
					recordings[seat].Setup.Seat = view.Seat
					recordings[seat].Moves.Append(f.Scene())
				}
				continue
			}
			if recording.Moves.Append(move); view.Standing().Over {
				size += checkLife(t, *recording, view)
				recordings[seat] = nil
				lives, longest, ticks = lives+1, max(longest, view.Standing().Score), ticks+recording.Moves.Len()
			}
		}
	}
	t.Logf("%d lives of %d ticks and %d bytes on average; the longest snake had %d cells; a scene has %d bytes",
		lives, ticks/lives, size/lives, longest, len(f.Scene().Text))
	if lives < 50 || longest < 30 {
		t.Error("the field was too quiet to prove much")
	}
}

func checkLife(t *testing.T, recording engine.Recording, want ArenaView) int {
	t.Helper()
	data, err := recording.MarshalBinary()
	var stored engine.Recording
	if err := errors.Join(err, stored.UnmarshalBinary(data)); err != nil {
		t.Fatal(err)
	}
	game, err := engine.Replay(Rules(), stored)
	if err != nil {
		t.Fatal(err)
	}
	got := game.View().(ArenaView)
	if !slices.ContainsFunc(got.Deaths, func(d Death) bool { return d.Seat == got.Seat && d.Tick == got.Ticks }) && got.Snakes[got.Seat].End != Quit {
		t.Fatalf("the replay's deaths lack its own: %+v", got.Deaths)
	}
	// A replay knows of no shields, and of no deaths before it began.
	want.Deaths, want.Snakes = got.Deaths, slices.Clone(want.Snakes)
	for i := range want.Snakes {
		want.Snakes[i].SafeFor = 0
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("the replay ended with\n%+v\nand the life with\n%+v", got, want)
	}
	return len(data)
}

func TestDamagedScenesAreRefusedOrSound(t *testing.T) {
	f, r := busyField(4, 300)
	for !f.alive(0) {
		busyStep(f, r)
	}
	scene := f.Scene().Text
	game := start(t, setupOf(engine.Arena, 4))
	blank := game.View()
	for cut := range len(scene) {
		if game.Apply(engine.Move{Text: scene[:cut]}) == nil {
			t.Fatalf("the first %d bytes passed for a scene", cut)
		}
	}
	if game.Apply(engine.Move{Text: scene + "\x00"}) == nil || !reflect.DeepEqual(game.View(), blank) {
		t.Fatal("a scene with a byte too many passed, or a refused one left a trace")
	}
	passed := 0
	for range 2000 {
		damaged := []byte(scene)
		damaged[r.IntN(len(damaged))] = byte(r.IntN(256))
		if field, err := readScene(f.seed, string(damaged)); err == nil {
			passed++
			for range 3 {
				field.Step()
				checkCells(t, field, field.View())
			}
		}
	}
	if passed == 0 || passed > 1500 {
		t.Errorf("%d of 2000 damaged scenes passed", passed)
	}
}

func TestASceneMustHoldTheSeat(t *testing.T) {
	err := start(t, setupOf(engine.Arena, 1)).Apply(NewField(engine.NumberedSeed(1)).Scene())
	if !errors.Is(err, errNotInScene) {
		t.Errorf("got %v", err)
	}
}

func TestDamagedTicksChangeNothing(t *testing.T) {
	f := NewField(engine.NumberedSeed(1))
	f.Spawn(0)
	f.Step()
	game := start(t, setupOf(engine.Arena, 1))
	apply(t, game, f.Scene())
	before, heading := game.View(), f.snakes[0].heading
	for name, text := range map[string]string{
		"an empty order":          "\x00",
		"two waits for one seat":  "\x07\x07",
		"a turn after a wait":     "\x07" + orders{0: order(heading.sides()[0])}.text(seatSet{}),
		"a wait on an empty seat": orders{}.text(seatSet{1: true}),
		"a wait for a new snake":  orders{1: spawnOrder}.text(seatSet{1: true}),
		"a wait after leaving":    orders{0: removeOrder}.text(seatSet{0: true}),
		"a seat past the last":    "\x85",
		"a repeat":                orders{0: order(heading)}.text(seatSet{}),
		"a reversal":              orders{0: order(heading.opposite())}.text(seatSet{}),
		"spawning the living":     orders{0: spawnOrder}.text(seatSet{}),
		"turning an empty seat":   orders{0: removeOrder, 1: order(Up)}.text(seatSet{}),
		"removing an empty seat":  orders{1: removeOrder}.text(seatSet{}),
		"two orders for one seat": orders{1: spawnOrder}.text(seatSet{}) + orders{1: spawnOrder}.text(seatSet{}),
		"a second scene":          f.Scene().Text,
	} {
		if err := game.Apply(engine.Move{Text: text}); !errors.Is(err, errDamagedTick) || !reflect.DeepEqual(game.View(), before) {
			t.Errorf("%s: got %v, or the field changed", name, err)
		}
	}
}
