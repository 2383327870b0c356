package twentyfour

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/arcade/engine"
	"example.com/arcade/engine/enginetest"
)

func TestContract(t *testing.T) {
	enginetest.Contract(t, Rules(), func(game engine.Game, r *engine.Rand) engine.Move {
		move := engine.Move{Wait: time.Duration(r.IntN(16_000_000)) * time.Microsecond}
		hand := handOf(game)
		if _, isMatch := game.(engine.Match); isMatch {
			move.Seat = engine.Seat(r.IntN(2))
			if r.IntN(200) == 0 {
				move.Kind = engine.Leave
			}
			if game.Clock() <= countdownTime && r.IntN(2) == 0 {
				return timeout(game)
			}
		}
		switch r.IntN(16) {
		case 0:
			return timeout(game)
		case 1:
			move.Text = wrongAnswer(hand)
		case 2:
			move.Text = " "
		case 3:
			move.Text = "hint"
		case 4:
			move.Text = "(1+"
		default:
			move.Text = study(hand).easiest
		}
		return move
	})
}

func TestRefusedSetups(t *testing.T) {
	for want, setup := range map[string]engine.Setup{
		"speed":        {Mode: engine.Classic, Speed: 5},
		"digits":       {Mode: Practice, Digits: 4},
		"tries":        {Mode: engine.Duel, Tries: 3},
		"no such seat": {Mode: engine.Classic, Seat: 1},
		"seat":         {Mode: engine.Duel, Seat: 2},
		"no such mode": {Mode: engine.Arena},
	} {
		setup.Version = 1
		if _, err := Rules().New(setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("New(%+v) gave the error %v, want %q", setup, err, want)
		}
	}
}

func start(t *testing.T, mode string) engine.Game {
	t.Helper()
	game, err := Rules().New(engine.Setup{Mode: mode, Version: 1, Seed: engine.NumberedSeed(1)})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func handOf(game engine.Game) Hand {
	if view, ok := game.View().(DuelView); ok {
		return view.Hand
	}
	return game.View().(View).Hand
}

func wrongAnswer(hand Hand) string {
	return fmt.Sprintf("%d-%d-%d-%d", hand[0], hand[1], hand[2], hand[3])
}

func timeout(game engine.Game) engine.Move {
	return engine.Move{Kind: engine.Timeout, Wait: game.Clock()}
}

// play makes a move for each word: right, wrong, skip, timeout or hint. Each
// input takes a second, and one that ends in 1 is made by seat 1.
func play(t *testing.T, game engine.Game, script string) {
	t.Helper()
	for word := range strings.FieldsSeq(script) {
		move := engine.Move{Wait: time.Second}
		word, second := strings.CutSuffix(word, "1")
		if second {
			move.Seat = 1
		}
		switch word {
		case "right":
			move.Text = Solve(handOf(game))[0]
		case "wrong":
			move.Text = wrongAnswer(handOf(game))
		case "timeout":
			move = timeout(game)
		case "hint":
			move.Text = word
		}
		if err := game.Apply(move); err != nil {
			t.Fatalf("%s: %v", word, err)
		}
	}
}

func refused(t *testing.T, game engine.Game, move engine.Move, want string) {
	t.Helper()
	before := game.View()
	if err := game.Apply(move); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%+v gave the error %v, want %q", move, err, want)
	}
	if !reflect.DeepEqual(before, game.View()) {
		t.Errorf("the refused move %+v changed the game", move)
	}
}
