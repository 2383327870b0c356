package twenty48_test

import (
	"fmt"
	"log"
	"testing"

	"example.com/arcade/engine"
	"example.com/arcade/engine/enginetest"
	"example.com/arcade/engine/twenty48"
)

func Example() {
	rules := twenty48.Rules()
	game, err := rules.New(engine.Setup{Game: rules.Name, Mode: engine.Classic, Version: rules.Version, Seed: engine.NumberedSeed(1)})
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range []string{"left", "down", "left"} {
		if err := game.Apply(engine.Move{Text: move}); err != nil {
			fmt.Println(err)
		}
	}
	view := game.View().(twenty48.View)
	fmt.Println(view.Board, view.Score)
	// Output: [[0 0 0 0] [2 0 0 0] [0 0 0 0] [8 0 2 0]] 12
}

func TestContract(t *testing.T) {
	moves := []string{"left", "a", "down", "s", "ｓ", "right", "D", "up", "", "sideways"}
	enginetest.Contract(t, twenty48.Rules(), func(_ engine.Game, r *engine.Rand) engine.Move {
		if r.IntN(50) == 0 {
			return engine.Move{Kind: engine.Kind(r.IntN(3)), Seat: engine.Seat(r.IntN(2)), Text: "w"}
		}
		return engine.Move{Text: moves[r.IntN(len(moves))]}
	})
}

func start(t *testing.T, mode string, seed uint64) engine.Game {
	game, err := twenty48.Rules().New(engine.Setup{Game: "2048", Mode: mode, Version: 1, Seed: engine.NumberedSeed(seed)})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// keepToACorner makes the first move that it can, in an order that lasts a while.
func keepToACorner(game engine.Game) (moved bool) {
	for _, move := range []string{"a", "s", "d", "w"} {
		if game.Apply(engine.Move{Text: move}) == nil {
			return true
		}
	}
	return false
}

func TestEveryMoveIsExplainedByItsSlidesAndOneNewTile(t *testing.T) {
	ends := map[string]int{}
	for seed := range uint64(40) {
		mode := []string{engine.Classic, engine.Daily}[seed%2]
		game := start(t, mode, seed)
		before := game.View().(twenty48.View)
		for keepToACorner(game) {
			after := game.View().(twenty48.View)
			var from, to twenty48.Board
			points := 0
			for _, slide := range after.Last.Slides {
				from[slide.From.Row][slide.From.Column] = slide.Value
				if to[slide.To.Row][slide.To.Column] += slide.Value; slide.Merged {
					points += 2 * slide.Value
				}
			}
			at := after.Last.New
			tile := after.Board[at.Row][at.Column]
			if to[at.Row][at.Column] += tile; from != before.Board || to != after.Board || tile != 2 && tile != 4 || after.Score != before.Score+points {
				t.Fatalf("seed %d went from %+v to %+v", seed, before, after)
			}
			before = after
		}
		if limited := mode == engine.Daily && before.Moves >= 200; limited != (before.End == twenty48.OutOfMoves) || limited && before.Moves != 200 {
			t.Errorf("%s ended with %+v", mode, before)
		}
		ends[mode+" "+string(before.End)]++
	}
	if len(ends) != 3 || ends["classic stuck"] != 20 {
		t.Errorf("the games ended as %v", ends)
	}
}

func TestAMoveIsReadAsPeopleTypeIt(t *testing.T) {
	board := func(move string) twenty48.Board {
		game := start(t, engine.Classic, 1)
		if err := game.Apply(engine.Move{Text: move}); err != nil {
			t.Errorf("%q: %v", move, err)
		}
		return game.View().(twenty48.View).Board
	}
	for _, typed := range []string{"a", "A", " Left\r", "ＬＥＦＴ", "\ufeffleft"} {
		if board(typed) != board("left") {
			t.Errorf("%q is not left", typed)
		}
	}
}

func TestThereAreNoOptions(t *testing.T) {
	for _, option := range []string{"speed", "digits", "tries", "size"} {
		if _, err := twenty48.Rules().New(engine.Setup{Mode: engine.Classic, Version: 1}.WithOption(option, 5)); err == nil {
			t.Errorf("%s was accepted", option)
		}
	}
}
