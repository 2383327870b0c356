package snake

import (
	"errors"
	"testing"
	"time"

	"example.com/arcade/engine"
)

// ticksStood runs a new snake on seat 0 straight into the wall.
func ticksStood(f *Field) (stood int) {
	f.Spawn(0)
	for f.Step(); f.alive(0); f.Step() {
		if f.snakes[0].waiting() {
			stood++
		}
	}
	return stood
}

func TestAnAllowanceLastsUntilItsSeatIsGivenUp(t *testing.T) {
	f := NewField(engine.NumberedSeed(1))
	f.Allow(engine.Nobody, time.Second)
	f.Allow(ArenaSeats, time.Second)
	f.Allow(0, time.Second)
	for life := range 5 { // more than one reserve would pay for
		if stood := ticksStood(f); stood != 3 {
			t.Errorf("life %d stood for %d ticks", life, stood)
		}
	}
	f.Remove(0)
	if stood := ticksStood(f); stood != 0 {
		t.Errorf("the seat's next snake stood for %d ticks", stood)
	}
}

func TestAWaitIsRecordedAfterItsTurnAndNeedsVersion2(t *testing.T) {
	f := bareField(engine.NumberedSeed(1))
	f.place(0, straightBody(Point{5, 0}, Right, sharedLength), Right)
	f.Allow(0, 350*ms)
	f.Turn(0, Up)
	for range 3 { // a scene before the wait, and two in the middle of it
		scene, tick := f.Scene(), f.Step()
		if tick.Text != "\x01\x07" {
			t.Fatalf("the tick is %q", tick.Text)
		}
		replay := newFollower(t, 1, 0)
		apply(t, replay.game, scene)
		replay.follow(t, tick, f.View())

		setup := setupOf(engine.Arena, 1)
		setup.Version = firstVersion
		old := start(t, setup)
		apply(t, old, scene)
		if err := old.Apply(tick); !errors.Is(err, errDamagedTick) {
			t.Errorf("version 1 answers %v", err)
		}
	}
}
