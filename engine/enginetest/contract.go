// Package enginetest is the contract that every game must pass. It knows
// nothing of any one game: a game's test brings its rules and a player.
package enginetest

import (
	"fmt"
	"reflect"
	"testing"

	"example.com/arcade/engine"
)

const (
	seedsPerMode = 12
	movesPerRun  = 600
)

// Player proposes the next move of a game: good ones, bad ones and nonsense.
// All its chance must come from r.
type Player func(game engine.Game, r *engine.Rand) engine.Move

// Contract plays every mode of a game, at the version that its new runs get,
// and checks what all games promise. It also replays the golden recordings in
// testdata, one for each version that a mode has had. Run with
// ARCADE_WRITE_GOLDEN=1, it writes the missing ones.
func Contract(t *testing.T, rules engine.Rules, player Player) {
	t.Helper()
	if len(rules.Modes) == 0 || rules.Modes[0].Name != engine.Classic {
		t.Fatalf("the first mode must be %s", engine.Classic)
	}
	t.Run("refuses unknown setups", func(t *testing.T) {
		for _, setup := range []engine.Setup{
			{Game: rules.Name, Mode: "no-such-mode", Version: rules.Version},
			{Game: rules.Name, Mode: engine.Classic, Version: rules.Version + 1},
			{Game: rules.Name, Mode: engine.Classic},
		} {
			if _, err := rules.New(setup); err == nil {
				t.Errorf("New accepted %+v", setup)
			}
		}
	})
	for _, mode := range rules.Modes {
		t.Run(mode.Name, func(t *testing.T) {
			var best engine.Recording
			bestScore := -1
			for n := range uint64(seedsPerMode) {
				setup := engine.Setup{Game: rules.Name, Mode: mode.Name, Version: rules.VersionOf(mode.Name), Seed: engine.NumberedSeed(n)}
				recording, last := playChecked(t, rules, setup, player)
				checkReplay(t, rules, recording, last)
				if score := last.Standing().Score; score > bestScore {
					best, bestScore = recording, score
				}
			}
			if bestScore <= 0 {
				t.Error("the player never scored, so the contract proves little")
			}
			checkGolden(t, rules, best)
		})
	}
}

func playChecked(t *testing.T, rules engine.Rules, setup engine.Setup, player Player) (engine.Recording, engine.View) {
	t.Helper()
	game, err := rules.New(setup)
	if err != nil {
		t.Fatalf("New: %v", err)
	}
	if _, isMatch := game.(engine.Match); isMatch != (setup.Mode == engine.Duel) {
		t.Fatalf("a game must be a Match in the %s mode, and only there", engine.Duel)
	}
	recording := engine.Recording{Setup: setup}
	chance := setup.Seed.Draw("contract", 0)
	for n := 0; n < movesPerRun && !game.View().Standing().Over; n++ {
		before, clock := game.View(), game.Clock()
		printed := fmt.Sprintf("%+v", before)
		move := player(game, chance)
		if err := game.Apply(move); err == nil {
			recording.Moves.Append(move)
		} else if !reflect.DeepEqual(before, game.View()) || clock != game.Clock() {
			t.Fatalf("the refused move %+v changed the game", move)
		}
		if fmt.Sprintf("%+v", before) != printed {
			t.Fatalf("move %+v changed a view that was handed out before it", move)
		}
		if game.View().Standing().Score < before.Standing().Score {
			t.Fatalf("move %+v lowered the score", move)
		}
	}
	if game.View().Standing().Over {
		checkEnded(t, game)
	}
	return recording, game.View()
}

func checkEnded(t *testing.T, game engine.Game) {
	t.Helper()
	if game.Clock() != 0 {
		t.Errorf("the clock shows %v after the end", game.Clock())
	}
	for _, kind := range []engine.Kind{engine.Input, engine.Timeout, engine.Leave, engine.Allowance} {
		if game.Apply(engine.Move{Kind: kind}) == nil {
			t.Errorf("a move of kind %d was accepted after the end", kind)
		}
	}
}

func checkReplay(t *testing.T, rules engine.Rules, recording engine.Recording, want engine.View) {
	t.Helper()
	data, err := recording.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	if got := replayStored(t, rules, data); !reflect.DeepEqual(got, want) {
		t.Fatalf("the replay ended with\n%+v\nand the run with\n%+v", got, want)
	}
}

func replayStored(t *testing.T, rules engine.Rules, data []byte) engine.View {
	t.Helper()
	var recording engine.Recording
	if err := recording.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	game, err := engine.Replay(rules, recording)
	if err != nil {
		t.Fatal(err)
	}
	return game.View()
}
