package guess_test

import (
	"testing"

	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

func TestAContestGoesOnAfterAMissAndKeepsItsSecret(t *testing.T) {
	setup := engine.Setup{Game: "guess", Mode: engine.Classic, Version: 1, Seed: engine.NumberedSeed(7)}.WithOption(engine.ContestOption, 1)
	game, err := guess.Rules().New(setup)
	if err != nil {
		t.Fatal(err)
	}
	first := guess.Reveal(game).Rounds[0].Secret
	try := func(text string) {
		if err := game.Apply(engine.Move{Text: text}); err != nil {
			t.Fatal(err)
		}
	}
	// No secret starts with 0.
	for _, wrong := range []string{"0123", "0124", "0125", "0126", "0127", "0128", "0129"} {
		try(wrong)
	}
	try("0123")
	try(guess.Reveal(game).Rounds[1].Secret)
	view := game.View().(guess.View)
	if view.Over || view.Score != 6 || len(view.Rounds) != 3 || view.Rounds[0].Secret != "" || view.Rounds[0].Solved {
		t.Errorf("after a miss and a find on the second try: %+v", view)
	}
	if revealed := guess.Reveal(game).Rounds[0].Secret; revealed != first || len(first) != 4 {
		t.Errorf("the missed secret is revealed as %q, not %q", revealed, first)
	}
	for _, setup.Mode = range []string{guess.Marathon, guess.Custom, engine.Daily, engine.Duel} {
		if _, err := guess.Rules().New(setup); err == nil {
			t.Errorf("%s made a contest", setup.Mode)
		}
	}
}
