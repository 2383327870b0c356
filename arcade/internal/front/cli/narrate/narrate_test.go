package narrate

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/play"
	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
	"example.com/arcade/engine/snake"
	"example.com/arcade/engine/twentyfour"
)

// frames plays a game with random moves, or a duel between two bots, and keeps every frame.
func frames(t *testing.T, rules engine.Rules, mode string, seed uint64) []play.Frame {
	game, err := rules.New(engine.Setup{Game: rules.Name, Mode: mode, Version: rules.Version, Seed: engine.NumberedSeed(seed)})
	if err != nil {
		t.Fatal(err)
	}
	chance := engine.NumberedSeed(seed).Draw("moves", 0)
	frame := func() play.Frame { return play.Frame{View: game.View(), Names: []string{"Ada", "Bob"}} }
	all := []play.Frame{frame()}
	for !game.View().Standing().Over && len(all) < 300 {
		if game.Apply(randomMove(game, chance)) == nil {
			all = append(all, frame())
		}
	}
	return all
}

func randomMove(game engine.Game, chance *engine.Rand) engine.Move {
	timeout := engine.Move{Kind: engine.Timeout, Wait: game.Clock()}
	if match, ok := game.(engine.Match); ok {
		if move, has := match.BotMove(engine.Seat(chance.IntN(2)), chance); has && move.Wait < game.Clock() && chance.IntN(4) > 0 {
			return move
		}
		return timeout
	}
	switch view := game.View().(type) {
	case twentyfour.View:
		if n := chance.IntN(8); n > 1 {
			return engine.Move{Text: twentyfour.Solve(view.Hand)[0]}
		} else if n == 1 {
			return timeout
		}
	case guess.View:
		if chance.IntN(2) == 0 {
			return engine.Move{Text: guess.Reveal(game).Rounds[len(view.Rounds)-1].Secret}
		}
		miss, _ := guess.NewSecret(4, chance)
		return engine.Move{Text: miss}
	case snake.View:
		return engine.Move{Text: []string{"w", "a", "s", "d", ""}[chance.IntN(5)]}
	}
	return engine.Move{}
}

// told is the events of every step-th frame from the first, and of the last.
func told(n Narrator, scene Scene, all []play.Frame, step int) string {
	var out strings.Builder
	story := n.Tell(&out, scene)
	for i := 0; i < len(all); i += step {
		story.Follow(all[i])
		story.Follow(all[i])
	}
	story.Follow(all[len(all)-1])
	story.End(play.Result{}, true)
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

func eachGame(t *testing.T, test func(Narrator, Scene, []play.Frame)) {
	for _, game := range []struct {
		narrator Narrator
		rules    engine.Rules
		solo     string
	}{{Snake(), snake.Rules(), "maze"}, {TwentyFour(), twentyfour.Rules(), "classic"}, {Guess(), guess.Rules(), "marathon"}} {
		for _, mode := range []string{game.solo, engine.Duel} {
			for seed := range uint64(5) {
				test(game.narrator, Scene{Game: play.Game{Rules: game.rules}, Mode: mode, Player: "Ada"}, frames(t, game.rules, mode, seed))
			}
		}
	}
}

func TestSkippedFramesLoseNoEvent(t *testing.T) {
	eachGame(t, func(n Narrator, scene Scene, all []play.Frame) {
		scene.JSON = true
		want := lasting(t, told(n, scene, all, 1))
		for _, step := range []int{2, 7, len(all)} {
			if got := lasting(t, told(n, scene, all, step)); !slices.Equal(got, want) {
				t.Fatalf("%s %s, one frame in %d:\n%s\nwant:\n%s", scene.Game.Name, scene.Mode, step, strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		}
	})
}

func TestAWatcherCanJoinAtAnyFrameAndIsNeverCalledYou(t *testing.T) {
	eachGame(t, func(n Narrator, scene Scene, all []play.Frame) {
		scene.Role = Watching
		for from := 0; from < len(all); from += 1 + len(all)/10 {
			words := told(n, scene, all[from:], 3)
			if !strings.HasPrefix(words, "Watching Ada") || !strings.Contains(words, "Game over.") || strings.Contains(words, "You") {
				t.Fatalf("%s %s, from frame %d:\n%s", scene.Game.Name, scene.Mode, from, words)
			}
		}
	})
}

func TestAWatcherHearsOfAHandOnlyWhenItsClockStarts(t *testing.T) {
	var out strings.Builder
	story := TwentyFour().Tell(&out, Scene{Role: Watching})
	frame := play.Frame{View: twentyfour.View{Hand: twentyfour.Hand{3, 3, 8, 8}, Number: 2, Left: 15 * time.Second}}
	story.Follow(frame)
	held := out.String()
	frame.At = time.Now()
	story.Follow(frame)
	if strings.Contains(held, "Hand") || !strings.HasSuffix(out.String(), "Hand 2. Cards 3, 3, 8, 8. 15 seconds.\n") {
		t.Errorf("the watcher heard %q, and then %q", held, out.String())
	}
}

// picture reads a field: the body is 0 (the head) to 9, * is food, # a wall and x another snake.
func picture(heading snake.Direction, wrap bool, rows ...string) outlook {
	o := outlook{width: len(rows[0]), height: len(rows), heading: heading, wrap: wrap, others: [][]snake.Point{nil}}
	for _, mark := range "0123456789*#x" {
		for y, row := range rows {
			for x, found := range row {
				switch p := (snake.Point{X: int16(x), Y: int16(y)}); {
				case found != mark:
				case mark == '*':
					o.food = p
				case mark == '#':
					o.walls = append(o.walls, p)
				case mark == 'x':
					o.others[0] = append(o.others[0], p)
				default:
					o.body = append(o.body, p)
				}
			}
		}
	}
	return o
}

func TestBearings(t *testing.T) {
	for want, o := range map[string]outlook{
		"Heading left. Food 2 left, 1 up. Wall 3 left, snake 1 up, body 1 down.": picture(snake.Left, false,
			"*.x..",
			"..01.",
			".432."),
		// The tail is leaving its cell.
		"Heading up. Food 1 left. Wall 1 up, wall 2 left, wall 3 right.": picture(snake.Up, false,
			".#..",
			"*03.",
			".12."),
		"Heading right. Food 1 right, 1 up. Body 4 right, wall 2 up, wall 1 down.": picture(snake.Right, true,
			"..210",
			"....#",
			"*...."),
	} {
		if got := o.bearings(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
