package engine_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

func ExampleReplay() {
	rules := snake.Rules()
	recording := engine.Recording{Setup: engine.Setup{Game: rules.Name, Mode: "small", Version: rules.VersionOf("small"), Seed: engine.NumberedSeed(1)}}
	for range 6 {
		recording.Moves.Append(engine.Move{Wait: 220 * time.Millisecond})
	}
	game, err := engine.Replay(rules, recording)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(game.View().(snake.View).End, recording.Moves.Elapsed())
	// Output: wall 1.32s
}

func ExampleRules_VersionOf() {
	rules := snake.Rules()
	fmt.Println(rules.VersionOf(engine.Classic), rules.VersionOf(engine.Duel))
	// Output: 1 2
}

func TestDrawsArePinned(t *testing.T) {
	chance := engine.NumberedSeed(24).Draw("food", 3)
	got := []int{chance.IntN(1000), chance.IntN(1000), chance.IntN(1 << 30)}
	if want := []int{479, 152, 37886507}; !slices.Equal(got, want) {
		t.Errorf("drew %v, want %v: every stored replay depends on this", got, want)
	}
}

func TestASeedNeverPrints(t *testing.T) {
	setup := engine.Setup{Seed: engine.NumberedSeed(0xabababab)}
	if printed := fmt.Sprintf("%v %+v %s", setup, setup, setup.Seed); strings.Contains(printed, "171") || strings.Contains(printed, "\xab") {
		t.Errorf("printed %q", printed)
	}
}

func randomRecording(chance *rand.Rand) (engine.Recording, []engine.Move) {
	recording := engine.Recording{Setup: engine.Setup{Game: "g", Mode: "m", Version: 1, Seat: 15, Speed: 30, Seed: engine.NumberedSeed(chance.Uint64())}}
	var moves []engine.Move
	for range chance.IntN(40) {
		move := engine.Move{Wait: time.Duration(chance.IntN(2)) * 170 * time.Millisecond}
		if chance.IntN(2) == 0 {
			move.Kind, move.Seat, move.Text = engine.Kind(chance.IntN(4)), engine.Seat(chance.IntN(2)), strings.Repeat("×", chance.IntN(9))
		}
		recording.Moves.Append(move)
		moves = append(moves, move)
	}
	return recording, moves
}

func TestARecordingKeepsEveryMove(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		recording, moves := randomRecording(chance)
		data, err := recording.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		var read engine.Recording
		if err := read.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		if got := slices.Collect(read.Moves.All()); !slices.Equal(got, moves) || read.Setup != recording.Setup || read.Moves.Len() != len(moves) {
			t.Fatalf("wrote %v and read %v", moves, got)
		}
	}
}

func TestTenMinutesOfBusySteeringTakeAFewKilobytes(t *testing.T) {
	var recording engine.Recording
	for tick := range 6000 {
		move := engine.Move{Wait: 100 * time.Millisecond}
		if tick%5 == 0 {
			move.Text = "w"
		}
		recording.Moves.Append(move)
	}
	if data, _ := recording.MarshalBinary(); len(data) > 4000 {
		t.Errorf("two turns a second took %d bytes", len(data))
	}
}

func TestDamageIsAnError(t *testing.T) {
	var recording engine.Recording
	empty, _ := recording.MarshalBinary()
	head := empty[:len(empty)-1]
	for name, data := range map[string][]byte{
		"nothing":          nil,
		"a newer format":   append([]byte{3}, empty[1:]...),
		"no moves section": head,
		"a cut text":       append(slices.Clone(head), 0, 5<<4, 'a'),
		"endless idling":   append(slices.Clone(head), 0xff, 0xff, 0xff, 0x7f),
	} {
		if err := recording.UnmarshalBinary(data); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}

func FuzzRecording(f *testing.F) {
	recording, _ := randomRecording(rand.New(rand.NewPCG(3, 4)))
	data, _ := recording.MarshalBinary()
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second engine.Recording
		if first.UnmarshalBinary(data) != nil {
			return
		}
		again, err := first.MarshalBinary()
		if err != nil || second.UnmarshalBinary(again) != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%x does not survive being written again", data)
		}
	})
}
