package guess_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/arcade/engine"
	"example.com/arcade/engine/enginetest"
	"example.com/arcade/engine/guess"
)

func TestContract(t *testing.T) {
	enginetest.Contract(t, guess.Rules(), func(game engine.Game, r *engine.Rand) engine.Move {
		move := engine.Move{Wait: time.Duration(r.IntN(9000)) * time.Millisecond}
		match, isDuel := game.(engine.Match)
		if isDuel {
			move.Seat = engine.Seat(r.IntN(2))
		}
		switch roll := r.IntN(100); {
		case roll < 1:
			move.Kind = engine.Leave
		case roll < 10:
			return engine.Move{Kind: engine.Timeout, Wait: game.Clock()}
		case roll < 25:
			move.Text = []string{"", "1123", "12", "abcd", "\x1b[A", "１ ２ ３ ４"}[r.IntN(6)]
		case isDuel:
			bot, _ := match.BotMove(move.Seat, r)
			move.Text = bot.Text
		default:
			rounds := game.View().(guess.View).Rounds
			fitting := fits(rounds[len(rounds)-1].Tries)
			move.Text = fitting[r.IntN(len(fitting))]
		}
		return move
	})
}

// fits lists the secrets that agree with some tries.
func fits(tries []guess.Try) (secrets []string) {
next:
	for _, secret := range everySecret {
		for _, try := range tries {
			if !try.Missed && guess.Compare(secret, try.Guess) != try.Feedback {
				continue next
			}
		}
		secrets = append(secrets, secret)
	}
	return secrets
}

func start(t *testing.T, setup engine.Setup) engine.Game {
	t.Helper()
	setup.Game, setup.Version, setup.Seed = "guess", 1, engine.NumberedSeed(7)
	game, err := guess.Rules().New(setup)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func secretOf(game engine.Game) string {
	rounds := guess.Reveal(game).Rounds
	return rounds[len(rounds)-1].Secret
}

// wrong is the n-th of many guesses that cannot win, because they start with 0.
func wrong(n int) string { return fmt.Sprintf("0%d%s", 1+n%7, []string{"89", "98"}[n/7]) }

func apply(t *testing.T, game engine.Game, move engine.Move) {
	t.Helper()
	if err := game.Apply(move); err != nil {
		t.Fatalf("%+v: %v", move, err)
	}
}

func TestScores(t *testing.T) {
	const miss = 0
	for _, test := range []struct {
		setup engine.Setup
		// foundOn is the try that finds each secret.
		foundOn []int
		score   int
		won     bool
	}{
		{engine.Setup{Mode: "classic"}, []int{1}, 5, true},
		{engine.Setup{Mode: "classic"}, []int{5}, 1, true},
		{engine.Setup{Mode: "classic"}, []int{miss}, 0, false},
		{engine.Setup{Mode: "daily"}, []int{7}, 1, true},
		{engine.Setup{Mode: "custom"}, []int{3}, 5, true},
		{engine.Setup{Mode: "custom", Tries: 20}, []int{12}, 9, true},
		{engine.Setup{Mode: "custom", Tries: 1, Digits: 10}, []int{1}, 1, true},
		{engine.Setup{Mode: "custom", Digits: 1}, []int{1}, 7, true},
		{engine.Setup{Mode: "marathon"}, []int{1, 7, 4, miss}, 12, false},
		{engine.Setup{Mode: "marathon"}, []int{5, 5, 5, 5, 5, 5, 5, 5, 5, 7}, 28, true},
	} {
		t.Run(fmt.Sprint(test.setup.Mode, test.foundOn), func(t *testing.T) {
			game := start(t, test.setup)
			for n, foundOn := range test.foundOn {
				secret := secretOf(game)
				for try := 1; try != foundOn && try <= game.View().(guess.View).MaxTries; try++ {
					if shown := game.View().(guess.View).Rounds[n].Secret; shown != "" {
						t.Fatalf("the view shows the secret %s before try %d", shown, try)
					}
					apply(t, game, engine.Move{Text: wrong(try)})
				}
				if foundOn != miss {
					apply(t, game, engine.Move{Text: secret})
				}
				if round := game.View().(guess.View).Rounds[n]; round.Secret != secret || round.Solved != (foundOn != miss) {
					t.Fatalf("round %d with the secret %s ended as %+v", n, secret, round)
				}
			}
			view := game.View().(guess.View)
			if !view.Over || view.Score != test.score || view.Won != test.won || len(view.Rounds) != len(test.foundOn) {
				t.Errorf("got %+v, want the score %d and won %v", view, test.score, test.won)
			}
		})
	}
}

// A change here changes what every stored run of version 1 replays to.
func TestSecretsArePinned(t *testing.T) {
	game := start(t, engine.Setup{Mode: "marathon"})
	var secrets []string
	for range 3 {
		secrets = append(secrets, secretOf(game))
		apply(t, game, engine.Move{Text: secretOf(game)})
	}
	if got, want := strings.Join(secrets, " "), "1897 8190 9601"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGuessesAsPeopleTypeThem(t *testing.T) {
	for _, typed := range []string{
		"0123", " 0123 ", "0 1 2 3", "0,1,2,3", "0, 1, 2, 3,", "0123\r\n", "0\t1\t2\t3",
		"０１２３", "０，１、２\u3000３", "\uFEFF0123", "01\u200B23", "0\u00A0123",
	} {
		game := start(t, engine.Setup{Mode: "classic"})
		apply(t, game, engine.Move{Text: typed})
		if got := game.View().(guess.View).Rounds[0].Tries[0].Guess; got != "0123" {
			t.Errorf("%q was read as %q", typed, got)
		}
	}
}

func TestBadGuessesCostNothing(t *testing.T) {
	game := start(t, engine.Setup{Mode: "classic"})
	apply(t, game, engine.Move{Text: "0123"})
	before := game.View()
	for typed, want := range map[string]string{
		"1123":                    "1 is there twice: the digits must all differ",
		"7７17":                    "7 is there 3 times: the digits must all differ",
		"":                        "a guess has 4 digits, and that has 0",
		"12345":                   "a guess has 4 digits, and that has 5",
		"12a4":                    "'a' is not a digit: use 0 to 9",
		"-123":                    "'-' is not a digit: use 0 to 9",
		"\x1b[2J":                 "U+001B is not a digit: use 0 to 9",
		"123\u0301":               "U+0301 is not a digit: use 0 to 9",
		"123\xff":                 "a byte that is not UTF-8 is not a digit: use 0 to 9",
		"0 1 2 3":                 "you have already tried 0123: it gave " + guess.Compare(secretOf(game), "0123").String(),
		strings.Repeat("1", 1025): "that is too long for a guess: the limit is 1024 bytes",
	} {
		if err := game.Apply(engine.Move{Text: typed, Wait: time.Second}); err == nil || err.Error() != want {
			t.Errorf("%.20q: got %v, want %q", typed, err, want)
		}
	}
	if !reflect.DeepEqual(game.View(), before) {
		t.Errorf("the game changed to %+v", game.View())
	}
}

func TestTriesCarryTheRunClock(t *testing.T) {
	game := start(t, engine.Setup{Mode: "marathon"})
	apply(t, game, engine.Move{Text: secretOf(game), Wait: 2*time.Second + time.Microsecond})
	apply(t, game, engine.Move{Text: wrong(0), Wait: 3 * time.Second})
	rounds := game.View().(guess.View).Rounds
	if first, second := rounds[0].Tries[0].At, rounds[1].Tries[0].At; first != 2*time.Second || second != 5*time.Second {
		t.Errorf("the tries are at %v and %v, want 2s and 5s", first, second)
	}
	if game.Clock() != 0 {
		t.Errorf("a solo game has a clock of %v", game.Clock())
	}
}

func TestRefusedSetups(t *testing.T) {
	for setup, want := range map[engine.Setup]string{
		{Mode: "classic", Digits: 4}: "only in the custom mode",
		{Mode: "duel", Tries: 7}:     "only in the custom mode",
		{Mode: "custom", Speed: 10}:  "no speed",
		{Mode: "custom", Digits: 11}: "1 to 10 digits, not 11",
		{Mode: "custom", Digits: -1}: "1 to 10 digits, not -1",
		{Mode: "custom", Tries: 21}:  "1 to 20 tries, not 21",
		{Mode: "custom", Tries: -1}:  "1 to 20 tries, not -1",
		{Mode: "\x1b"}:               `no mode "\x1b"`,
	} {
		setup.Version = 1
		if _, err := guess.Rules().New(setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", setup, err, want)
		}
	}
}
