package twentyfour

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/arcade/engine"
)

// longestClimb is 100 hands solved, and as many misses as the bank can pay for before the last.
const longestClimb = 100 + 99 + 3

func TestDealsOfVersion1ArePinned(t *testing.T) {
	sum := sha256.New()
	fmt.Fprint(sum, handsByDifficulty)
	seed := engine.NumberedSeed(24)
	for n := 1; n <= longestClimb; n++ {
		fmt.Fprint(sum, dealAny(seed, n), dealClimb(seed, n), dealDaily(seed, min(n, dailyHands)))
	}
	if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); got != "2e276734dfde58f7" {
		t.Errorf("the deals now hash to %s: a change to them needs a new rules version", got)
	}
}

func TestEasyDealsEveryHandOfSmallCardsThatNeedsNoFraction(t *testing.T) {
	dealt := map[Hand]bool{}
	for n := range 100_000 {
		dealt[dealEasy(engine.NumberedSeed(3), n).sorted()] = true
	}
	inWholeNumbers := func(r route) bool { return r.steps[0].result.den == 1 && r.steps[1].result.den == 1 }
	for rank := range solvableHands {
		hand := handAt(rank)
		if want := slices.Max(hand[:]) <= 10 && slices.ContainsFunc(routes(hand), inWholeNumbers); dealt[hand] != want {
			t.Errorf("%v is dealt: %t, want %t", hand, dealt[hand], want)
		}
	}
	if len(dealt) != 556 {
		t.Errorf("%d different hands are dealt, want 556", len(dealt))
	}
}

// Each card in each place must be as frequent as among the solvable of all 13^4 draws.
func TestClassicDealsLikeFourDraws(t *testing.T) {
	const deals = 40000
	var want, got [4][king + 1]float64
	solvable := 0.0
	for n := range king * king * king * king {
		hand := Hand{n%13 + 1, n/13%13 + 1, n/169%13 + 1, n/2197 + 1}
		if Difficulty(hand) < 1 {
			solvable++
			for i, card := range hand {
				want[i][card]++
			}
		}
	}
	for n := range deals {
		hand := dealAny(engine.NumberedSeed(7), n)
		if Difficulty(hand) == 1 {
			t.Fatalf("%v was dealt, and has no solution", hand)
		}
		for i, card := range hand {
			got[i][card]++
		}
	}
	for i := range got {
		for card := ace; card <= king; card++ {
			if expected := want[i][card] / solvable * deals; math.Abs(got[i][card]-expected) > 4*math.Sqrt(expected) {
				t.Errorf("card %d came %.0f times in place %d, want about %.0f", card, got[i][card], i, expected)
			}
		}
	}
}

func TestGradedDealsRiseAndNeverRepeat(t *testing.T) {
	for name, test := range map[string]struct {
		deal          dealer
		rising, hands int
	}{"daily": {dealDaily, dailyHands, dailyHands}, "climb": {dealClimb, slopeHands, longestClimb}} {
		for seed := range uint64(20) {
			var dealt []Hand
			floor := 0.0
			for n := 1; n <= test.hands; n++ {
				hand := test.deal(engine.NumberedSeed(seed), n).sorted()
				d := Difficulty(hand)
				if d < floor-1e-9 || d == 1 || slices.Contains(dealt, hand) || n == 1 && d > 0.2 {
					t.Fatalf("%s: hand %d is %v, rated %.3f, after %v", name, n, hand, d, dealt)
				}
				if dealt = append(dealt, hand); n <= test.rising {
					floor = d
				}
			}
			if floor < 0.7 {
				t.Errorf("%s rises only to %.3f", name, floor)
			}
		}
	}
}

func BenchmarkDeal(b *testing.B) {
	for _, mode := range []string{engine.Classic, Climb} {
		b.Run(mode, func(b *testing.B) {
			deal := soloModes[mode].deal
			for n := 0; b.Loop(); n++ {
				deal(engine.NumberedSeed(1), n%100+1)
			}
		})
	}
}
