package snake

import (
	"slices"
	"testing"
	"time"

	"example.com/arcade/engine"
)

const testShield = 10 * ArenaTick

func TestAShieldedSnakeStandsAtAWallAndCanStillTurn(t *testing.T) {
	for _, turns := range []bool{true, false} {
		f := bareField(engine.NumberedSeed(1))
		f.place(0, straightBody(Point{1, 5}, Left, sharedLength), Left)
		f.safeUntil[0] = 10
		for range 9 {
			f.Step()
		}
		if own := f.View().Snakes[0]; own.SafeFor == 0 || own.Body[0] != (Point{0, 5}) {
			t.Fatalf("it is %+v", own)
		}
		if turns {
			f.TurnAfter(0, Up, 100*time.Millisecond)
		}
		f.Step()
		f.Step()
		view := f.View()
		if f.alive(0) != turns || view.Snakes[0].SafeFor > 0 {
			t.Errorf("turning: %t; it is %+v", turns, view.Snakes[0])
		}
		if want := []Death{{0, engine.Nobody, HitWall, Point{0, 5}, 11}}; !turns && !slices.Equal(view.Deaths, want) {
			t.Errorf("the deaths are %+v", view.Deaths)
		}
		if f.Remove(0); len(f.View().Deaths) > 0 {
			t.Error("the seat's next player would be named in a crash")
		}
	}
}

func TestAHeadOnCrashWithAShieldedSnakeKillsNeither(t *testing.T) {
	for gap := range int16(2) {
		f := bareField(engine.NumberedSeed(1))
		f.place(0, straightBody(Point{10, 5}, Right, sharedLength), Right)
		f.place(1, straightBody(Point{11 + gap, 5}, Left, sharedLength), Left)
		f.safeUntil[0] = 10
		f.Step()
		f.Step()
		f.TurnAfter(1, Up, 100*time.Millisecond)
		if f.Step(); !f.alive(1) || f.snakes[1].body.head() != (Point{11 + gap, 4}) || !f.alive(0) {
			t.Errorf("%d apart, they end as %+v", gap, f.View().Snakes[:2])
		}
	}
}

func TestNobodyDiesUnderAShieldAndEveryLifeReplays(t *testing.T) {
	const seed = 5
	f, r := busyField(seed, 0)
	f.Shield(testShield)
	var replays [ArenaSeats]*follower
	stood := 0
	for range 600 {
		before := f.View()
		// Snakes that turn at random crash far more often than the autopilot.
		for seat := range engine.Seat(ArenaSeats) {
			f.Spawn(seat)
			f.Turn(seat, compass[r.IntN(len(compass))])
		}
		move, view := f.Step(), f.View()
		for seat, was := range before.Snakes {
			is := view.Snakes[seat]
			if view.Seat = engine.Seat(seat); was.SafeFor > 0 && is.Body == nil {
				t.Fatalf("seat %d died under its shield: %+v", seat, is)
			} else if was.SafeFor > 0 && is.Body[0] == was.Body[0] {
				stood++
			}
			if replays[seat] == nil && is.Body != nil {
				replays[seat] = newFollower(t, seed, view.Seat)
				move := f.Scene()
				replays[seat].follow(t, move, view)
			} else if replays[seat] != nil && replays[seat].follow(t, move, view) {
				replays[seat] = nil
			}
		}
	}
	if stood < 5 {
		t.Errorf("only %d crashes were stood off", stood)
	}
}
