package guess_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/engine"
	"example.com/arcade/engine/guess"
)

// startDuel also returns the secret, which is that of a solo game on the same seed.
func startDuel(t *testing.T) (engine.Match, string) {
	t.Helper()
	return start(t, engine.Setup{Mode: "duel"}).(engine.Match), secretOf(start(t, engine.Setup{Mode: "classic"}))
}

func seenBy(match engine.Match, seat engine.Seat) guess.DuelView {
	return match.ViewFrom(seat).(guess.DuelView)
}

func runOut(t *testing.T, match engine.Match) {
	t.Helper()
	apply(t, match, engine.Move{Kind: engine.Timeout, Wait: match.Clock()})
}

func TestDuelResults(t *testing.T) {
	// In a script, T is a timeout. Seat 0 guesses wrong with a, right with A
	// and leaves with x; seat 1 has b, B and y. Only the last move may end it.
	for _, test := range []struct {
		name, script string
		winner       engine.Seat
		forfeit      bool
		scores       [2]int
	}{
		{"a first try cannot be beaten", "TA", 0, false, [2]int{7, 0}},
		{"the earlier finish wins a tie", "TaabbB", 1, false, [2]int{0, 5}},
		{"fewer tries beat an earlier finish", "TaaaAbB", 1, false, [2]int{4, 6}},
		{"it ends when the other can at best tie", "TaaaAbbb", 0, false, [2]int{4, 0}},
		{"timeouts use up the other's chance", "TaaATT", 0, false, [2]int{5, 0}},
		{"the last try still wins", "TaaaaaaabbbbbbB", 1, false, [2]int{0, 1}},
		{"neither finds it", "Tababababababab", engine.Nobody, false, [2]int{}},
		{"neither plays", "TTTTTTTT", engine.Nobody, false, [2]int{}},
		{"leaving the countdown", "x", 1, true, [2]int{}},
		{"leaving in play", "Taby", 0, true, [2]int{}},
		{"a finisher who leaves can win", "TaaAxbb", 0, false, [2]int{5, 0}},
		{"a finisher who leaves can lose", "TaaAxB", 1, false, [2]int{5, 7}},
		{"a finisher who leaves can draw", "Taaaaaaaxbbbbbbb", engine.Nobody, false, [2]int{}},
		{"both leave", "TaaAxy", 0, true, [2]int{5, 0}},
	} {
		t.Run(test.name, func(t *testing.T) {
			match, secret := startDuel(t)
			for i, step := range test.script {
				if match.Round() != 0 || match.Clock() <= 0 {
					t.Fatalf("before step %d: round %d, clock %v", i, match.Round(), match.Clock())
				}
				move := engine.Move{Wait: time.Second}
				if strings.ContainsRune("bBy", step) {
					move.Seat = 1
				}
				switch step {
				case 'T':
					move = engine.Move{Kind: engine.Timeout, Wait: match.Clock()}
				case 'x', 'y':
					move.Kind = engine.Leave
				case 'A', 'B':
					move.Text = secret
				default:
					move.Text = wrong(len(seenBy(match, move.Seat).Players[move.Seat].Tries))
				}
				apply(t, match, move)
			}
			view := seenBy(match, engine.Nobody)
			if match.Round() != 1 || match.Winner() != test.winner || view.Winner != test.winner || view.Forfeit != test.forfeit || view.Secret != secret {
				t.Errorf("got %+v, want the winner %d and forfeit %v", view, test.winner, test.forfeit)
			}
			if got := [2]int{match.ViewFrom(0).Standing().Score, match.ViewFrom(1).Standing().Score}; got != test.scores {
				t.Errorf("the scores are %v, want %v", got, test.scores)
			}
		})
	}
}

func TestEachDuellistHasAClock(t *testing.T) {
	match, secret := startDuel(t)
	if match.Clock() != 3*time.Second || match.Apply(engine.Move{Text: secret}) == nil {
		t.Fatalf("the countdown is %v, or took a guess", match.Clock())
	}
	check := func(first, second time.Duration) {
		t.Helper()
		players := seenBy(match, 0).Players
		if players[0].Left != first || players[1].Left != second || match.Clock() != min(first, second) {
			t.Fatalf("the clocks are %v and %v, and the match's %v; want %v and %v", players[0].Left, players[1].Left, match.Clock(), first, second)
		}
	}
	runOut(t, match)
	check(time.Minute, time.Minute)
	apply(t, match, engine.Move{Text: wrong(0), Wait: 25 * time.Second})
	check(time.Minute, 35*time.Second)
	runOut(t, match)
	check(25*time.Second, time.Minute)
	if got, want := seenBy(match, 1).Players[1].Tries, []guess.Try{{At: 63 * time.Second, Missed: true}}; !slices.Equal(got, want) {
		t.Fatalf("the late player has %v, want one miss at 63s", got)
	}
	// A move that overshoots the deadline must not leave a clock at 0, which means "never".
	apply(t, match, engine.Move{Seat: 1, Text: wrong(0), Wait: time.Hour})
	check(time.Millisecond, time.Minute)
}

func TestDuelHidesGuessesUntilItIsOver(t *testing.T) {
	match, secret := startDuel(t)
	runOut(t, match)
	for _, text := range []string{wrong(0), wrong(1), secret} {
		apply(t, match, engine.Move{Text: text})
	}
	for _, viewer := range []engine.Seat{1, engine.Nobody} {
		view := seenBy(match, viewer)
		if printed := fmt.Sprintf("%#v", view); strings.Contains(printed, `"`+secret) || strings.Contains(printed, `"`+wrong(0)) {
			t.Errorf("seat %d sees %s", viewer, printed)
		}
		if got, want := view.Players[0].Tries[0].Feedback, guess.Compare(secret, wrong(0)); got != want {
			t.Errorf("seat %d sees the feedback %v, want %v", viewer, got, want)
		}
	}
	if got := seenBy(match, 0).Players[0].Tries[0].Guess; got != wrong(0) {
		t.Errorf("the player sees their own guess as %q", got)
	}
	if match.Apply(engine.Move{Text: wrong(2)}) == nil || match.Apply(engine.Move{Seat: 2, Text: wrong(2)}) == nil {
		t.Error("a finished player or a stranger could guess")
	}
	apply(t, match, engine.Move{Kind: engine.Leave, Seat: 1})
	if got := seenBy(match, engine.Nobody).Players[0].Tries[0].Guess; got != wrong(0) {
		t.Errorf("after the end a watcher sees the guess %q", got)
	}
}

func TestBotIsGoodButBeatable(t *testing.T) {
	const duels = 100
	solved, guesses, slips := 0, 0, 0
	for n := range uint64(duels) {
		seed := engine.NumberedSeed(n)
		game, err := guess.Rules().New(engine.Setup{Mode: "duel", Version: 1, Seed: seed, Seat: 1})
		if err != nil {
			t.Fatal(err)
		}
		match, r := game.(engine.Match), seed.Draw("test", 0)
		if _, ok := match.BotMove(1, r); ok {
			t.Fatal("the bot moved during the countdown")
		}
		runOut(t, match)
		for move, ok := match.BotMove(1, r); ok; move, ok = match.BotMove(1, r) {
			if move.Wait < 8*time.Second || move.Wait > 20*time.Second {
				t.Fatalf("the bot thinks for %v", move.Wait)
			}
			guesses++
			if !slices.Contains(fits(seenBy(match, 1).Players[1].Tries), move.Text) {
				slips++
			}
			move.Wait = 0 // The idle opponent's clock stays out of it.
			apply(t, match, move)
		}
		if match.View().Standing().Score > 0 {
			solved++
		}
	}
	t.Logf("solved %d of %d, with %d slips in %d guesses", solved, duels, slips, guesses)
	if solved < duels*3/4 || slips == 0 || slips > guesses/4 {
		t.Error("the bot should mostly win, and slip now and then")
	}
}

func TestBotThinksOnWhileItsOpponentMoves(t *testing.T) {
	match, _ := startDuel(t)
	runOut(t, match)
	apply(t, match, engine.Move{Text: wrong(0), Wait: 30 * time.Second})
	if move, ok := match.BotMove(1, engine.NumberedSeed(1).Draw("test", 0)); !ok || move.Wait != time.Millisecond {
		t.Errorf("after 30 seconds of thought the bot wants %v more", move.Wait)
	}
}
