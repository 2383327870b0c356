package e2e_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/guess"
)

// crack finds one secret from the feedback on the screen, and reports whether it did in time.
func (s seated) crack(tries int) bool {
	s.v.Helper()
	possible := newDeduction()
	for range tries {
		guessed := possible[len(possible)/3]
		s.v.Pass(2 * time.Second)
		s.press(guessed, arcadetest.Enter)
		if strings.Contains(s.Text(), "0B4A") || strings.Contains(s.Text(), guessed+" found in") {
			return true
		}
		feedback := s.find(strings.Join(strings.Split(guessed, ""), " +") + `.*(\dB\dA)`)
		possible = slices.DeleteFunc(possible, func(secret string) bool { return guess.Compare(secret, guessed).String() != feedback })
	}
	return false
}

func TestGuessIsPlayedToItsEndAndRankedAfterARestart(t *testing.T) {
	for name, terminal := range map[string]arcadetest.Terminal{"full": {}, "phone": phone} {
		t.Run(name, func(t *testing.T) {
			atVenue(t, func(v *venue) {
				ada := v.player("ada")
				game := v.sitAt(terminal, ada, "").press("3").shows("How to play").press(arcadetest.Escape).shows("Secret 1/10")
				for !game.crack(7) {
					game.toResult().press(arcadetest.Enter)
				}
				v.Pass(2 * time.Second)
				score := game.shows("Secret 2/10").find(`Score (\d)`)
				for _, typed := range []string{"1123", "123", "12345"} {
					game.press(typed, arcadetest.Enter).shows("Tries left 7").hides("Next!")
				}
				game.press("x").shows(`"x" is not a digit`)
				game.press("０ 1,2３", "\r\n").shows("Tries left 6")
				game.press("\t", "4", "5", "5", "\t").shows("4✗", "5✓", "Tries left 6")
				for last := '4'; last <= '9'; last++ {
					v.Pass(2 * time.Second)
					game.press("012" + string(last) + "\r")
				}
				game.toResult().shows("Out of tries. The secret was", "Rank #1 of 1")
				game.press("\t").shows("The coach", "A sound opening.")

				v.Restart()
				v.sitAt(terminal, v.Connect(ada.Key), "").press("b", "3").find(`1  ada \(you\) +(` + score + `)\b`)
			})
		})
	}
}

func TestACustomGuessIsSetUpInTheLobby(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "").press(arcadetest.Right, arcadetest.Right, "j", "j").shows("► custom")
		game.press(arcadetest.Enter).shows("How to play").press(arcadetest.Escape).shows("Your own game")
		game.press(strings.Repeat(arcadetest.Left, 9), arcadetest.Down, arcadetest.Right, arcadetest.Enter).shows("Tries left 8", "Type 1 digit")
		game.press("0\r").shows("0B0A").press("q", "y").shows("The secret was", "custom has no board")
	})
}

func TestAFoundSecretStaysForAMomentButNeverHoldsUpAKey(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "guess --mode marathon --seed 1").guesses("5236")
		game.shows("2 misplaced", "1 in place", "2B1A").guesses("7356").shows("Found it!", "7356 found in 2 tries: +6")
		game.press("1").hides("Found it!").shows("type 3 digits").press("\x7f").hides("Found it!")

		game.hunt().shows("Found it!")
		v.Pass(2 * time.Second)
		writes := game.hides("Found it!").shows("Secret 3/10").Writes()
		if v.Pass(time.Minute); game.Writes() != writes {
			t.Error("the screen did not rest")
		}
	})
}

func TestTheRulesInAGuessDuelKeepToThePlayersOwnClock(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada, bob := v.sit(v.player("ada"), "duel guess"), v.sit(v.player("bob"), "duel guess")
		v.Pass(43 * time.Second)
		ada.press("0123\r").press("?").shows("The clock is running: 60 s left")
		v.Pass(10 * time.Second)
		bob.press("0123\r")
		ada.shows("The clock is running: 50 s left")
		v.Pass(51 * time.Second)
		ada.hides("Enter close")
	})
}
