package twentyfour_test

import (
	"fmt"
	"log"
	"time"

	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

func ExampleRules() {
	rules := twentyfour.Rules()
	game, err := rules.New(engine.Setup{Game: rules.Name, Mode: engine.Classic, Version: rules.Version, Seed: engine.NumberedSeed(1)})
	if err != nil {
		log.Fatal(err)
	}
	hand := game.View().(twentyfour.View).Hand
	if err := game.Apply(engine.Move{Wait: 4 * time.Second, Text: twentyfour.Solve(hand)[0]}); err != nil {
		log.Fatal(err)
	}
	view := game.View().(twentyfour.View)
	fmt.Println(view.Record[0].Verdict, view.Score, view.Lives, game.Clock())
	// Output: right 1 3 15s
}

func ExampleJudge() {
	for _, answer := range []string{"8 ÷ (3 − 8/3)", "8*3-3/8", "8*(3+3-8"} {
		judgement := twentyfour.Judge(answer, twentyfour.Hand{3, 3, 8, 8})
		fmt.Printf("%s: %s\n", judgement.Verdict, judgement.Message)
	}
	// Output:
	// right: that makes 24
	// wrong: that makes 189/8, not 24
	// invalid: an unclosed '(' at character 3
}

func ExampleSolve() {
	hand, err := twentyfour.ParseHand("A 2 3 4")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(twentyfour.Solve(hand))
	// Output: [3*2*1*4 (2+1+3)*4 (4+2)*(3+1)]
}

func ExampleExplain() {
	for _, step := range twentyfour.Explain(twentyfour.Hand{3, 3, 8, 8}) {
		fmt.Println(step)
	}
	// Output:
	// 8 / 3 = 8/3
	// 3 - 8/3 = 1/3
	// 8 / (1/3) = 24
}

func ExampleTable() {
	table := twentyfour.NewTable(twentyfour.Hand{1, 2, 4, 4})
	table, _ = table.Merge(0, '+', 1)
	table, _ = table.Merge(2, '+', 3)
	table, _ = table.Merge(1, '*', 3)
	fmt.Println(table.Answer())
	// Output: (1+2)*(4+4) true
}
