package twentyfour

import (
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// humanRanking lists the solvable hands from easy to hard, by how the players
// of 4nums.com did on them. The figures were collected for "Tree of Thoughts"
// (Yao et al., 2023; github.com/princeton-nlp/tree-of-thought-llm, file
// src/tot/data/24/24.csv, MIT licence), and are not part of this repository.
func humanRanking(t *testing.T) []Hand {
	t.Helper()
	data, err := os.ReadFile("../../../shared/data/24-human-difficulty.csv")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the human ranking is absent")
	} else if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var hands []Hand
	for _, row := range rows[1:] {
		hands = append(hands, mustHand(t, row[1]).sorted())
	}
	return hands
}

// heldOut marks the half of the hands on which the weights were not fitted.
func heldOut(hand Hand) bool { return sha256.Sum256([]byte(hand.entry()))[0]%2 == 1 }

func TestDifficultyMatchesPeople(t *testing.T) {
	ratings := map[bool][]float64{}
	for _, hand := range humanRanking(t) {
		ratings[heldOut(hand)] = append(ratings[heldOut(hand)], Difficulty(hand))
	}
	tuned, held := spearman(ratings[false]), spearman(ratings[true])
	t.Logf("Spearman: %.3f on the %d hands fitted, %.3f on the %d held out", tuned, len(ratings[false]), held, len(ratings[true]))
	if !(held >= 0.70) {
		t.Errorf("the correlation on the held-out hands is %.3f, want at least 0.70", held)
	}
}

// spearman correlates values with their own places. Ties share their mean rank.
func spearman(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	mean := float64(len(values)-1) / 2
	var both, places, ranks float64
	for i, value := range values {
		first := slices.Index(sorted, value)
		last := first
		for last+1 < len(sorted) && sorted[last+1] == value {
			last++
		}
		place, rank := float64(i)-mean, float64(first+last)/2-mean
		both, places, ranks = both+place*rank, places+place*place, ranks+rank*rank
	}
	return both / math.Sqrt(places*ranks)
}

func TestSpearman(t *testing.T) {
	for want, values := range map[float64][]float64{1: {1, 5, 70}, -1: {9, 3, 2}, 0.8: {1, 3, 2, 4}, math.Sqrt(0.75): {1, 1, 2}} {
		if got := spearman(values); math.Abs(got-want) > 1e-9 {
			t.Errorf("spearman(%v) = %v, want %v", values, got, want)
		}
	}
}

func TestDifficultyScale(t *testing.T) {
	for _, hand := range allHands() {
		if d := Difficulty(hand); !(d > 0 && d <= 1) || (d == 1) != (len(Solve(hand)) == 0) {
			t.Errorf("%v is rated %v", hand, d)
		}
	}
	easy, median, hard := Difficulty(Hand{1, 1, 4, 6}), Difficulty(handAt(solvableHands/2)), Difficulty(Hand{3, 3, 8, 8})
	if easy > 0.1 || math.Abs(median-0.5) > 0.05 || hard < 0.9 {
		t.Errorf("an easy, the median and a hard hand are rated %.2f, %.2f and %.2f", easy, median, hard)
	}
}
