package guess_test

import (
	"fmt"
	"log"

	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

func Example() {
	rules := guess.Rules()
	game, err := rules.New(engine.Setup{Game: rules.Name, Mode: engine.Classic, Version: rules.Version, Seed: engine.NumberedSeed(7)})
	if err != nil {
		log.Fatal(err)
	}
	for _, typed := range []string{"1123", "1 2 3 4", "5678"} {
		if err := game.Apply(engine.Move{Text: typed}); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Println(game.View().(guess.View).Rounds[0].Tries)
	fmt.Println("it was", guess.Reveal(game).Rounds[0].Secret)
	// Output:
	// 1 is there twice: the digits must all differ
	// [1234 0B1A 5678 2B0A]
	// it was 1897
}

func ExampleCompare() {
	feedback := guess.Compare("2456", "5236")
	fmt.Println(feedback, "means", feedback.Words())
	// Output: 2B1A means 1 in place, 2 misplaced
}

func ExampleReview() {
	var tries []guess.Try
	for _, tried := range []string{"1234", "4321"} {
		tries = append(tries, guess.Try{Guess: tried, Feedback: guess.Compare("2456", tried)})
	}
	for i, advice := range guess.Review(tries) {
		fmt.Printf("%v: %d secrets, then %d\n", tries[i], advice.Before, advice.After)
		if advice.Better != "" {
			fmt.Printf("%s leaves %.0f on average, not %.0f\n", advice.Better, advice.BetterLeaves, advice.Leaves)
		}
	}
	// Output:
	// 1234 2B0A: 4536 secrets, then 1155
	// 4321 2B0A: 1155 secrets, then 550
	// 2546 leaves 182 on average, not 453
}
