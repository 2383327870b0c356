package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/engine/twentyfour"
)

var phone = arcadetest.Terminal{Width: 40, Height: 20}

// wrongFor is a well-formed answer that does not make 24.
func wrongFor(hand twentyfour.Hand) string {
	for _, form := range []string{"%d-%d-%d-%d", "%d/%d/%d/%d"} {
		if answer := fmt.Sprintf(form, hand[0], hand[1], hand[2], hand[3]); twentyfour.Judge(answer, hand).Verdict == twentyfour.Wrong {
			return answer
		}
	}
	panic("no wrong answer")
}

func Test24IsPlayedToItsEndAndRankedAfterARestart(t *testing.T) {
	for name, terminal := range map[string]arcadetest.Terminal{"full": {}, "phone": phone} {
		t.Run(name, func(t *testing.T) {
			atVenue(t, func(v *venue) {
				ada := v.player("ada")
				game := v.sitAt(terminal, ada, "").press("2").shows("how to play").press(arcadetest.Escape).shows("♥ ♥ ♥", "15s")
				game.solveHand()
				game.shows("✓ Right", "Score 1").press(arcadetest.Enter).hides("Skip this hand")

				hand := game.hand()
				first := twentyfour.CardName(hand[0])
				game.press(first, "+").shows("✓ used", fmt.Sprint("= ", hand[0]))
				game.press(arcadetest.Enter).shows("♥ ♥ ♥")
				v.Pass(15100 * time.Millisecond)
				game.shows("Time ran out", "♥ ♥ ·", "│ "+first+"+")

				game.press("\x15", wrongFor(hand), arcadetest.Enter, arcadetest.Enter).shows("That makes", "The clock waits.", "♥ · ·")
				v.Pass(5 * time.Minute)
				if game.shows("♥ · ·"); game.hand() != hand {
					t.Fatal("the next hand is on show while the clock waits")
				}
				game.press(arcadetest.Enter).shows("Hand 3", "15s")
				last := game.hand()
				game.press(arcadetest.Enter, arcadetest.Enter).shows("Skip this hand?", "♥ · ·").press("y")
				game.toResult().shows("Out of lives.", "Rank #1 of 1")
				game.press("\t").shows("Hands and solutions", "The easiest way:", twentyfour.Solve(last)[0])

				v.Restart()
				lobby := v.sitAt(terminal, v.Connect(ada.Key), "").press("b", "2")
				lobby.find(`1  ada \(you\) +(1)\b`)
				lobby.press("q", "h").shows("24 classic", "right timeout wrong wrong")
			})
		})
	}
}

func TestAWatcherCannotSeeTheNextHandWhileTheClockWaits(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		game := v.sit(ada, "24 --seed 5")
		hand := game.hand()
		watcher := v.sit(ada, "watch ada")
		game.press(wrongFor(hand))
		watcher.shows(wrongFor(hand))
		game.press(arcadetest.Enter)
		if got := watcher.hand(); got != hand {
			t.Errorf("the watcher sees %v while the player reads the solution of %v", got, hand)
		}
	})
}

func TestCardsMergeWithUndoAndAnswerThemselvesAt24(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "24 --mode practice --seed 1")
		keys := mergeKeys(twentyfour.NewTable(game.hand()))
		game.press("u", "+", "i").shows("▲ picked", "╌╌").press(arcadetest.Backspace).hides("╌╌")
		game.press("\t").shows("Hint: " + twentyfour.Explain(game.hand())[0])
		game.press(strings.Split(keys, "")...).shows("✓ Right", "Score 1")
	})
}

// mergeKeys searches for the card, sign, card presses that leave 24 on the table.
func mergeKeys(table twentyfour.Table) string {
	for from := range 4 {
		for to := range 4 {
			for _, sign := range []byte("+-*/") {
				merged, err := table.Merge(from, sign, to)
				if err != nil {
					continue
				}
				keys := string([]byte{"uiop"[from], sign, "uiop"[to]})
				if _, whole := merged.Answer(); whole && merged.Piles()[to].Value == "24" {
					return keys
				}
				if rest := mergeKeys(merged); rest != "" {
					return keys + rest
				}
			}
		}
	}
	return ""
}

func TestAnswersFasterThanAPersonsGoOnTheBotsBoard(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "24")
		for range 5 {
			v.Pass(900 * time.Millisecond)
			game.press("\x1b[200~"+twentyfour.Solve(game.hand())[0]+"\n\x1b[201~", "\n")
		}
		game.press(arcadetest.Escape, "y").shows("On the bots' board").press("b").shows("▐bots▌", "ada")
		game.press("o").shows("No scores yet")
	})
}

func TestTheSolverListsSolutionsAsTheCardsAreTyped(t *testing.T) {
	atVenue(t, func(v *venue) {
		solver := v.sit(v.Connect(nil), "").press("s", "3,3,8,8").shows("1 solution", "8/(3-8/3)")
		solver.press("\x15", "a a a a").shows("has no solution")
		solver.press("\x15", "1 2 14 4", arcadetest.Enter).shows("14").press(arcadetest.Escape).shows("Leaderboards")
	})
}

func (s seated) hand() twentyfour.Hand {
	s.v.Helper()
	var faces []string
	for _, suit := range []string{"♠", "♥", "♣", "♦"} {
		faces = append(faces, s.find(`(\w+)`+suit))
	}
	hand, err := twentyfour.ParseHand(strings.Join(faces, " "))
	s.v.must(err)
	return hand
}

// solveHand types a right answer, at a person's pace.
func (s seated) solveHand() {
	s.v.Helper()
	s.v.Pass(2 * time.Second)
	s.press(twentyfour.Solve(s.hand())[0], arcadetest.Enter)
}

func TestARightAnswerIsPraisedForAMoment(t *testing.T) {
	for _, effects := range []string{"on", "off"} {
		atVenue(t, func(v *venue) {
			ada := v.player("ada")
			ada.Output("settings effects " + effects)
			game := v.sit(ada, "24 --mode easy").shows("45s")
			game.solveAfter("ada", 7*time.Second).shows("✓ Right in 7.0 s").hides("in a row")
			game.press("(").hides("Right").press(arcadetest.Backspace)
			game.solveAfter("ada", 2400*time.Millisecond).shows("✓ Right in 2.4 s", "2 in a row")
			v.Pass(1500 * time.Millisecond)
			game.hides("Right").shows("Streak 2").press(arcadetest.Escape, "y").toResult().shows("#1")

			practice := v.sit(ada, "24 --mode practice").solveAfter("ada", 3*time.Second)
			v.Pass(1500 * time.Millisecond)
			practice.hides("Right").shows("Took 3s")
		})
	}
}

func TestAByteThatIsNotUTF8GetsAdviceIn24(t *testing.T) {
	atVenue(t, func(v *venue) {
		game := v.sit(v.player("ada"), "24 --seed 1").press("(10-6)\xf7(").shows("check your terminal's encoding")
		game.press("7-1)", arcadetest.Enter).shows("check your terminal's encoding", "♥ ♥ ♥")
		game.press("\x15", "(10-6)(7-1)", arcadetest.Enter).shows("✓ Right")
	})
}

func TestMissedHandsComeRoundUntilTheyAreSolvedWithNoHelp(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		v.sit(ada, "").press("m").shows("waits for you here")
		ada.Run("24 --seed 1 --json", "\n\n")
		drill := v.sit(ada, "").press("m").shows("To learn 2")
		goOn := func(want twentyfour.Hand) {
			v.Pass(time.Second)
			if got := drill.press(arcadetest.Enter).hand(); got != want {
				t.Fatalf("the drill deals %v, want %v", got, want)
			}
		}
		first, latest := twentyfour.Hand{1, 7, 10, 6}, drill.hand()
		drill.press(wrongFor(latest), arcadetest.Enter, arcadetest.Enter).shows("That makes", "One solution", "To learn 2")
		goOn(first)
		drill.press("\t").shows("Hint: 10 - 7 = 3").solveHand()
		goOn(latest)
		drill.press(mergeKeys(twentyfour.NewTable(latest))).shows("To learn 1", "Learnt 1")
		goOn(first)
		drill.solveHand()
		v.Pass(time.Second)
		drill.press(arcadetest.Enter).shows("You solved 2 missed hands")
	})
}

func TestAReplayOf24NamesEachAnswerAndItsReviewPointsToTheDrill(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		ada.Run("24 --seed 1 --json", "6+1+7+10\n\n")
		replay := v.sit(ada, "").press("h", arcadetest.Enter)
		v.Pass(time.Second)
		replay.shows("Hand 2 ✗ One solution: (13-5)*3*1").press("\x1b[D")
		v.Pass(time.Second)
		replay.shows("Hand 1 ✓ 6+1+7+10").press("\t").shows("Drill your misses: m")
	})
}

func TestTheGuideOf24HasNoClockAndWaitsBeforeTheGame(t *testing.T) {
	atVenue(t, func(v *venue) {
		guide := v.sit(v.player("ada"), "").press("2", "4*5+3").shows("An ace is 1")
		v.Pass(2 * time.Minute)
		guide.press("-1", arcadetest.Enter).shows("That makes 22").press("\x15", "4*5+3+a", arcadetest.Enter).shows("Press u for the 6")
		guide.press("u+i*o-p", arcadetest.Enter).shows("starts the game and its clock", "drill")
		v.Pass(time.Minute)
		guide.press(arcadetest.Enter).shows("♥ ♥ ♥", "15s")
	})
}
