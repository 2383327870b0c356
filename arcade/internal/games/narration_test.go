package games_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
	"example.com/arcade/engine/snake"
	"example.com/arcade/engine/twentyfour"
)

// frames plays a game with random moves, or a duel between two bots, and keeps every frame.
func frames(t *testing.T, rules engine.Rules, mode string, seed uint64) []game.Frame {
	state, err := rules.New(engine.Setup{Game: rules.Name, Mode: mode, Version: rules.Version, Seed: engine.NumberedSeed(seed)})
	if err != nil {
		t.Fatal(err)
	}
	chance := engine.NumberedSeed(seed).Draw("moves", 0)
	frame := func() game.Frame { return game.Frame{View: state.View(), Names: []string{"Ada", "Bob"}} }
	all := []game.Frame{frame()}
	for !state.View().Standing().Over && len(all) < 300 {
		if state.Apply(randomMove(state, chance)) == nil {
			all = append(all, frame())
		}
	}
	return all
}

func randomMove(state engine.Game, chance *engine.Rand) engine.Move {
	timeout := engine.Move{Kind: engine.Timeout, Wait: state.Clock()}
	if match, ok := state.(engine.Match); ok {
		if move, has := match.BotMove(engine.Seat(chance.IntN(2)), chance); has && move.Wait < state.Clock() && chance.IntN(4) > 0 {
			return move
		}
		return timeout
	}
	switch view := state.View().(type) {
	case twentyfour.View:
		if n := chance.IntN(8); n > 1 {
			return engine.Move{Text: twentyfour.Solve(view.Hand)[0]}
		} else if n == 1 {
			return timeout
		}
	case guess.View:
		if chance.IntN(2) == 0 {
			return engine.Move{Text: guess.Reveal(state).Rounds[len(view.Rounds)-1].Secret}
		}
		miss, _ := guess.NewSecret(4, chance)
		return engine.Move{Text: miss}
	case snake.View:
		return engine.Move{Text: []string{"w", "a", "s", "d", ""}[chance.IntN(5)]}
	}
	return engine.Move{}
}

// told is the events of every step-th frame from the first, and of the last.
func told(scene game.Story, all []game.Frame, step int) string {
	var out strings.Builder
	story := scene
	story.Out = &out
	for i := 0; i < len(all); i += step {
		story.Tell(all[i])
		story.Tell(all[i])
	}
	story.Tell(all[len(all)-1])
	story.End(game.Result{})
	return out.String()
}

// lasting drops what is only true of a moment: boards, and a clock.
func lasting(t *testing.T, events string) (kept []string) {
	for line := range strings.Lines(events) {
		var event map[string]any
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err)
		}
		if delete(event, "seconds"); event["event"] != "board" {
			again, _ := json.Marshal(event)
			kept = append(kept, string(again))
		}
	}
	return kept
}

func eachGame(t *testing.T, test func(game.Story, []game.Frame)) {
	for _, def := range game.With(games.All(), engine.Duel) {
		for _, mode := range []string{def.Featured, engine.Daily, engine.Duel} {
			for seed := range uint64(5) {
				test(game.Story{Game: def, Mode: mode, Player: "Ada"}, frames(t, def.Rules, mode, seed))
			}
		}
	}
}

func TestSkippedFramesLoseNoEvent(t *testing.T) {
	eachGame(t, func(scene game.Story, all []game.Frame) {
		scene.JSON = true
		want := lasting(t, told(scene, all, 1))
		for _, step := range []int{2, 7, len(all)} {
			if got := lasting(t, told(scene, all, step)); !slices.Equal(got, want) {
				t.Fatalf("%s %s, one frame in %d:\n%s\nwant:\n%s", scene.Game.Name, scene.Mode, step, strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		}
	})
}

func TestAWatcherCanJoinAtAnyFrameAndIsNeverCalledYou(t *testing.T) {
	eachGame(t, func(scene game.Story, all []game.Frame) {
		scene.Role = game.Watching
		for from := 0; from < len(all); from += 1 + len(all)/10 {
			words := told(scene, all[from:], 3)
			if !strings.HasPrefix(words, "Watching Ada") || !strings.Contains(words, "Game over.") || strings.Contains(words, "You") {
				t.Fatalf("%s %s, from frame %d:\n%s", scene.Game.Name, scene.Mode, from, words)
			}
		}
	})
}

func TestAWatcherHearsOfAHandOnlyWhenItsClockStarts(t *testing.T) {
	var out strings.Builder
	story := game.Story{Out: &out, Game: games.All()[1], Role: game.Watching}
	frame := game.Frame{Phase: game.Lingering, View: twentyfour.View{Hand: twentyfour.Hand{3, 3, 8, 8}, Number: 2, Left: 15 * time.Second}}
	story.Tell(frame)
	held := out.String()
	frame.Phase = game.Running
	story.Tell(frame)
	if strings.Contains(held, "Hand") || !strings.HasSuffix(out.String(), "Hand 2. Cards 3, 3, 8, 8. 15 seconds.\n") {
		t.Errorf("the watcher heard %q, and then %q", held, out.String())
	}
}
