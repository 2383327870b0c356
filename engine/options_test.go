package engine_test

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
	"example.com/arcade/engine/snake"
	"example.com/arcade/engine/twentyfour"
)

func ExampleSetup_WithOption() {
	setup := engine.Setup{}.WithOption("width", 9).WithOption("mines", 10).WithOption("speed", 3)
	fmt.Println(setup.Option("mines"), setup.Option("height"), setup.Speed, setup.Options)
	// Output: 10 0 3 mines=10 width=9
}

func TestTheSameOptionsGiveEqualSetups(t *testing.T) {
	one := engine.Setup{}.WithOption("size", 5).WithOption("sizes", 7).WithOption("gone", 1).WithOption("gone", 0)
	other := engine.Setup{}.WithOption("sizes", 7).WithOption("size", 4).WithOption("size", 5)
	if one != other || one.Option("size") != 5 || one.Option("sizes") != 7 {
		t.Errorf("got %+v and %+v", one, other)
	}
}

// These bytes are stored by hosts: they must never change.
func TestOnlyOptionsNeedRecordingFormat2(t *testing.T) {
	seed := "0000000000000007" + strings.Repeat("00", 24)
	plain := engine.Setup{Game: "g", Mode: "m", Version: 1, Seed: engine.NumberedSeed(7)}.WithOption("tries", 4)
	for want, setup := range map[string]engine.Setup{
		"01" + "0167" + "016d" + "0100000004" + seed + "00106100":                    plain,
		"02" + "0167" + "016d" + "0673697a653d35" + "0100000004" + seed + "00106100": plain.WithOption("size", 5),
	} {
		recording := engine.Recording{Setup: setup}
		recording.Moves.Append(engine.Move{Text: "a"})
		data, err := recording.MarshalBinary()
		if got := hex.EncodeToString(data); err != nil || got != want {
			t.Errorf("%+v is written as %s (%v), want %s", setup, got, err, want)
		}
		var read engine.Recording
		if err := read.UnmarshalBinary(data); err != nil || read.Setup != setup || read.Moves.Len() != 1 {
			t.Errorf("%s is read as %+v (%v)", want, read, err)
		}
	}
}

func TestGamesRefuseOptionsThatTheyDoNotHave(t *testing.T) {
	for _, rules := range []engine.Rules{snake.Rules(), twentyfour.Rules(), guess.Rules()} {
		setup := engine.Setup{Game: rules.Name, Mode: engine.Classic, Version: rules.Version}
		if _, err := rules.New(setup.WithOption("size", 5)); err == nil {
			t.Errorf("%s accepted a size", rules.Name)
		}
	}
}
