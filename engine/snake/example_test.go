package snake_test

import (
	"fmt"
	"log"

	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

func Example() {
	rules := snake.Rules()
	game, err := rules.New(engine.Setup{Game: rules.Name, Mode: "small", Version: rules.VersionOf("small"), Seed: engine.NumberedSeed(1)})
	if err != nil {
		log.Fatal(err)
	}
	for !game.View().Standing().Over {
		if err := game.Apply(engine.Move{Wait: game.Clock(), Text: "up"}); err != nil {
			log.Fatal(err)
		}
	}
	view := game.View().(snake.View)
	fmt.Println(view.End, "at", view.Body[0], "on tick", view.Ticks)
	// Output: wall at {5 0} on tick 6
}

func ExampleSteering() {
	var steering snake.Steering
	for _, key := range []snake.Direction{snake.Right, snake.Up, snake.Right} {
		fmt.Println(key, steering.Turn(snake.Left, key))
	}
	fmt.Println(steering.Next(), steering.Next(), steering.Next())
	// Output:
	// right false
	// up true
	// right true
	// up right straight
}

// A life on a field is recorded as a scene and the ticks that follow it.
func ExampleField() {
	const seat = 4
	rules, seed := snake.Rules(), engine.NumberedSeed(1)
	life := engine.Recording{Setup: engine.Setup{Game: rules.Name, Mode: engine.Arena, Version: rules.VersionOf(engine.Arena), Seed: seed, Seat: seat}}

	field := snake.NewField(seed)
	field.Spawn(seat)
	for field.View().Snakes[seat].Body == nil {
		field.Step()
	}
	life.Moves.Append(field.Scene())
	for field.View().Snakes[seat].End == "" {
		life.Moves.Append(field.Step())
	}

	replay, err := engine.Replay(rules, life)
	if err != nil {
		log.Fatal(err)
	}
	standing := replay.View().Standing()
	fmt.Println(standing.Over, standing.Score == field.View().Snakes[seat].Length)
	// Output: true true
}
