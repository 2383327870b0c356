package twentyfour

import (
	"go/ast"
	goparser "go/parser"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func mustHand(t *testing.T, text string) Hand {
	t.Helper()
	hand, err := ParseHand(text)
	if err != nil {
		t.Fatal(err)
	}
	return hand
}

// reference works out an expression with Go's own parser and big fractions,
// reading each card through value. It is nil after a division by zero.
func reference(t *testing.T, text string, value func(card int64) int64) *big.Rat {
	t.Helper()
	tree, err := goparser.ParseExpr(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	var eval func(ast.Expr) *big.Rat
	eval = func(node ast.Expr) *big.Rat {
		switch node := node.(type) {
		case *ast.ParenExpr:
			return eval(node.X)
		case *ast.BasicLit:
			card, _ := strconv.ParseInt(node.Value, 10, 64)
			return big.NewRat(value(card), 1)
		}
		pair := node.(*ast.BinaryExpr)
		x, y, op := eval(pair.X), eval(pair.Y), pair.Op.String()
		if x == nil || y == nil || op == "/" && y.Sign() == 0 {
			return nil
		}
		return map[string]func(a, b *big.Rat) *big.Rat{"+": x.Add, "-": x.Sub, "*": x.Mul, "/": x.Quo}[op](x, y)
	}
	return eval(tree)
}

func faceValue(card int64) int64 { return card }

// meaning is an expression's value with unrelated large numbers for all cards but the ace.
func meaning(t *testing.T, text string) string {
	t.Helper()
	unrelated := []int64{1: 1, 104729, 7368787, 611953, 15485863, 2750159, 49979687, 882377, 32452843, 5800079, 86028121, 350377, 67867967}
	value := reference(t, text, func(card int64) int64 { return unrelated[card] })
	if value == nil {
		return "undefined"
	}
	return value.String()
}

func TestSolveCounts(t *testing.T) {
	for cards, want := range map[string]int{
		"1 2 3 4": 3, "2 4 8 10": 11, "2 4 6 12": 10, "2 4 6 8": 8, "1 4 5 6": 2, "1 1 4 6": 1, "3 3 8 8": 1,
		"4 4 10 10": 1, "1 3 6 10": 1, "4 5 5 6": 1, "1 11 12 13": 1, "1 1 1 1": 0,
	} {
		if got := Solve(mustHand(t, cards)); len(got) != want {
			t.Errorf("%s has the solutions %q, want %d", cards, got, want)
		}
	}
	solvable, solutions := 0, 0
	for _, hand := range allHands() {
		solvable += min(1, len(Solve(hand)))
		solutions += len(Solve(hand))
	}
	if solvable != 1362 || solutions != 3141 {
		t.Errorf("%d hands have %d solutions, want 1362 and 3141", solvable, solutions)
	}
}

func TestSolvableHandsAreThoseThatPeopleSolved(t *testing.T) {
	listed := humanRanking(t)
	for _, hand := range allHands() {
		if got, want := len(Solve(hand)) > 0, slices.Contains(listed, hand); got != want {
			t.Errorf("%v: solvable is %t, want %t", hand, got, want)
		}
	}
}

func TestEverySolutionIsRightDifferentAndBare(t *testing.T) {
	for _, hand := range allHands() {
		solutions, seen := Solve(hand), map[string]bool{}
		if !slices.IsSortedFunc(solutions, func(a, b string) int { return len(a) - len(b) }) {
			t.Errorf("%q is not shortest first", solutions)
		}
		for _, solution := range solutions {
			if got := Judge(solution, hand); got.Verdict != Right || reference(t, solution, faceValue).RatString() != "24" {
				t.Errorf("%s does not solve %v: %+v", solution, hand, got)
			}
			formula := meaning(t, solution)
			if seen[formula] {
				t.Errorf("%s repeats another of %q", solution, solutions)
			}
			seen[formula] = true
			for _, barer := range lessOneBracket(solution) {
				if meaning(t, barer) == formula {
					t.Errorf("%s could be written %s", solution, barer)
				}
			}
		}
	}
}

func lessOneBracket(text string) []string {
	var variants []string
	var open []int
	for i, r := range text {
		switch r {
		case '(':
			open = append(open, i)
		case ')':
			start := open[len(open)-1]
			open = open[:len(open)-1]
			variants = append(variants, text[:start]+text[start+1:i]+text[i+1:])
		}
	}
	return variants
}

func TestExplainUsesEachCardOnceAndEndsAt24(t *testing.T) {
	for rank := range solvableHands {
		hand := handAt(rank)
		var piles []string
		for _, card := range hand {
			piles = append(piles, strconv.Itoa(card))
		}
		for _, line := range Explain(hand) {
			words := strings.Fields(line)
			for _, operand := range []string{words[0], words[2]} {
				i := slices.Index(piles, strings.Trim(operand, "()"))
				if i < 0 {
					t.Fatalf("%v: %q uses a value that is not among %v", hand, line, piles)
				}
				piles = slices.Delete(piles, i, i+1)
			}
			if got := reference(t, strings.Join(words[:3], ""), faceValue).RatString(); got != words[4] {
				t.Errorf("%v: %q really makes %s", hand, line, got)
			}
			piles = append(piles, words[4])
		}
		if !slices.Equal(piles, []string{"24"}) || !slices.Contains(Solve(hand), study(hand).easiest) {
			t.Errorf("%v: %q leaves %v, and stands for %s", hand, Explain(hand), piles, study(hand).easiest)
		}
	}
}

func TestTheFirstHintDoesSomething(t *testing.T) {
	if got := Explain(Hand{1, 2, 5, 7}); got[0] != "7 + 5 = 12" {
		t.Errorf("the steps are %q", got)
	}
}

func TestNonCardsHaveNoSolution(t *testing.T) {
	for _, hand := range []Hand{{}, {24, 1, 1, 1}, {0, 1, 4, 6}, {-4, -6, 1, 1}} {
		if Solve(hand) != nil || Explain(hand) != nil || Difficulty(hand) != 1 {
			t.Errorf("%v was solved", hand)
		}
	}
}

func TestCallersShareNothing(t *testing.T) {
	want := analyse(Hand{2, 4, 8, 10}).solutions
	var callers sync.WaitGroup
	for _, hand := range []Hand{{2, 4, 8, 10}, {10, 8, 4, 2}, {4, 10, 2, 8}} {
		callers.Go(func() {
			clear(Solve(hand))
			clear(Explain(hand))
			if got := Solve(hand); !slices.Equal(got, want) || Explain(hand)[0] == "" {
				t.Errorf("%v has the solutions %q, want %q", hand, got, want)
			}
		})
	}
	callers.Wait()
}

func BenchmarkSolve(b *testing.B) {
	hands := allHands()
	b.Run("first time", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			analyse(hands[i%len(hands)])
		}
	})
	b.Run("again", func(b *testing.B) {
		for b.Loop() {
			Solve(Hand{2, 4, 8, 10})
		}
	})
}
