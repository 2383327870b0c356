package snake

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"example.com/arcade/engine"
)

func TestOnlyASoloGameIsCopied(t *testing.T) {
	for _, mode := range Rules().Modes {
		if copied := Copy(start(t, setupOf(mode.Name, 1))); (copied == nil) != mode.Shared {
			t.Errorf("the copy of %s is %v", mode.Name, copied)
		}
	}
	if Copy(nil) != nil {
		t.Error("nothing has a copy")
	}
}

// Games branch and go their own ways, in turns. Each must stay what its own moves make it.
func TestCopiesAlterNeitherEachOtherNorAnyView(t *testing.T) {
	type branch struct {
		game  engine.Game
		moves []engine.Move
	}
	setup := setupOf(modeWrap, 1)
	r, branches := setup.Seed.Draw("test", 0), []*branch{{game: start(t, setup)}}
	printed := map[*View]string{}
	for range 3000 {
		b := branches[r.IntN(len(branches))]
		if r.IntN(200) == 0 {
			branches = append(branches, &branch{Copy(b.game), slices.Clone(b.moves)})
		}
		move, trial := engine.Move{Text: compass[r.IntN(4)].Text()}, Copy(b.game)
		if apply(t, trial, move); !trial.View().Standing().Over {
			apply(t, b.game, move)
			b.moves = append(b.moves, move)
			view := b.game.View().(View)
			printed[&view] = fmt.Sprint(view)
		}
	}
	for view, was := range printed {
		if now := fmt.Sprint(*view); now != was {
			t.Fatalf("%s became %s", was, now)
		}
	}
	for _, b := range branches {
		alone := start(t, setup)
		for _, move := range b.moves {
			apply(t, alone, move)
		}
		if !reflect.DeepEqual(alone.View(), b.game.View()) {
			t.Errorf("a branch shows %+v, and its moves alone %+v", b.game.View(), alone.View())
		}
	}
	if ate := slices.ContainsFunc(branches, func(b *branch) bool { return b.game.View().Standing().Score > 0 }); !ate || len(printed) < 500 {
		t.Errorf("%d moves are too few, or nothing was eaten", len(printed))
	}
}
