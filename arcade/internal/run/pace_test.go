package run

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/arcade/engine"
)

func answered(milliseconds ...[]int) (moves engine.Log) {
	for _, ms := range slices.Concat(milliseconds...) {
		moves.Append(engine.Move{Wait: time.Duration(ms) * time.Millisecond, Text: "answer"})
	}
	return moves
}

func times(n int, milliseconds ...int) []int { return slices.Repeat(milliseconds, n) }

func TestCarelessProgramsAreTooQuickAndQuickPeopleAreNot(t *testing.T) {
	for name, c := range map[string]struct {
		moves         engine.Log
		over, program bool
	}{
		"a blind guess that wins":         {answered(times(1, 0)), true, true},
		"a deduction in four":             {answered(times(4, 40)), true, true},
		"a solver, padded on half":        {answered(times(51, 1010), times(49, 0)), true, true},
		"a solver, padded long on half":   {answered(times(51, 5000), times(49, 10)), true, true},
		"a solver that waits a second":    {answered(times(100, 1010)), true, true},
		"a lucky first guess":             {answered(times(1, 800)), true, false},
		"a first guess typed ahead":       {answered([]int{0, 1500}), true, false},
		"two openings typed ahead, often": {answered(times(10, 1200, 150, 150, 4000, 3000, 2500)), true, false},
		"three openings typed ahead":      {answered([]int{0, 100, 150, 7000, 9000, 8000, 7000}), true, false},
		"a few easy hands, and quitting":  {answered(times(4, 500)), false, false},
		"nothing":                         {answered(), true, false},
	} {
		if why := tooQuick(c.moves, c.over); (why != "") != c.program {
			t.Errorf("%s: %q", name, why)
		}
	}
}

// A very quick person has a median of two seconds, and one hand in ten under one.
func TestAVeryQuickPersonIsHardlyEverCalledAProgram(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	for _, length := range []int{1, 3, 5, 7, 10, 11, 25, 100} {
		called := 0
		for range 2000 {
			hands := make([]int, length)
			for i := range hands {
				hands[i] = int(2000 * math.Exp(0.54*chance.NormFloat64()))
			}
			// A run of 24 is not over after so few hands, unless it is lost.
			if tooQuick(answered(hands), length >= 3) != "" {
				called++
			}
		}
		if called > 2 {
			t.Errorf("%d of 2,000 runs of %d answers were called a program's", called, length)
		}
	}
}
