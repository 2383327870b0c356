package twentyfour_test

import (
	"testing"
	"time"

	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

func TestAContestHasNoLivesAndAMissCostsFiveSeconds(t *testing.T) {
	for _, mode := range []string{engine.Classic, twentyfour.Easy, twentyfour.Climb} {
		setup := engine.Setup{Game: "24", Mode: mode, Version: 1, Seed: engine.NumberedSeed(7)}
		usual, _ := twentyfour.Rules().New(setup)
		game, err := twentyfour.Rules().New(setup.WithOption(engine.ContestOption, 1))
		if err != nil {
			t.Fatal(err)
		}
		view := func() twentyfour.View { return game.View().(twentyfour.View) }
		if view().Hand != usual.View().(twentyfour.View).Hand || game.Clock() != 0 {
			t.Fatalf("%s starts with %+v", mode, view())
		}
		for number := 1; number <= 6; number++ {
			hand := view().Hand
			if err := game.Apply(engine.Move{Wait: time.Hour}); err != nil {
				t.Fatal(err)
			}
			if v := view(); !v.Waiting || v.Hand != hand || v.Record[number-1].Solution != "" || game.Clock() != 5*time.Second {
				t.Fatalf("after a skip: %+v", v)
			}
			for _, early := range []engine.Move{{Text: twentyfour.Solve(hand)[0]}, {Kind: engine.Timeout, Wait: 4999 * time.Millisecond}} {
				if game.Apply(early) == nil {
					t.Fatalf("%+v cut the wait short", early)
				}
			}
			if err := game.Apply(engine.Move{Kind: engine.Timeout, Wait: 5 * time.Second}); err != nil || view().Number != number+1 || game.Clock() != 0 {
				t.Fatalf("after the wait: %v, %+v", err, view())
			}
		}
		for range 250 {
			if err := game.Apply(engine.Move{Text: twentyfour.Solve(view().Hand)[0]}); err != nil {
				t.Fatal(err)
			}
		}
		if v := view(); v.Score != 250 || v.Over || len(v.Record) != 256 {
			t.Errorf("%s: score %d, over %v, %d attempts", mode, v.Score, v.Over, len(v.Record))
		}
	}
}

func TestOnlyEndlessModesMakeAContest(t *testing.T) {
	for _, setup := range []engine.Setup{
		{Mode: engine.Daily, Options: "contest=1"}, {Mode: engine.Duel, Options: "contest=1"}, {Mode: twentyfour.Practice, Options: "contest=1"},
		{Mode: engine.Classic, Options: "contest=2"}, {Mode: engine.Classic, Options: "contest=1 other=1"},
	} {
		setup.Version = 1
		if _, err := twentyfour.Rules().New(setup); err == nil {
			t.Errorf("%s took %q", setup.Mode, setup.Options)
		}
	}
}
