package run

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func times(n int, milliseconds ...int) []int { return slices.Repeat(milliseconds, n) }

// tries are the answers to one question, the last of which scored some points.
func tries(points int, milliseconds ...int) []question {
	q := question{points: points}
	for _, ms := range milliseconds {
		q.answers = append(q.answers, time.Duration(ms)*time.Millisecond)
	}
	return []question{q}
}

// hands are answered right at once, for a point each.
func hands(milliseconds ...[]int) (questions []question) {
	for _, ms := range slices.Concat(milliseconds...) {
		questions = append(questions, tries(1, ms)...)
	}
	return questions
}

type paceCase struct {
	questions []question
	over      bool
}

func TestCarelessProgramsAreTooQuick(t *testing.T) {
	for name, c := range map[string]paceCase{
		"a blind guess that wins":          {tries(5, 0), true},
		"a blind guess, and quitting":      {tries(7, 0), false},
		"a deduction in four":              {tries(2, 40, 40, 40, 40), true},
		"a deduction, and quitting":        {tries(5, 3, 3, 3), false},
		"a wait, and a deduction in three": {tries(3, 4000, 3, 3), true},
		"a wait, and a deduction in four":  {tries(2, 4000, 3, 3, 3), true},
		"a wait after the first guess":     {tries(1, 3, 4000, 3, 3, 3), true},
		"a wait before each secret":        {slices.Repeat(tries(3, 9000, 3, 3, 3, 3), 10), true},
		"a wait before each winning guess": {slices.Repeat(tries(2, 3, 3, 3, 3, 3, 9000), 10), true},
		"four hands, and quitting":         {hands(times(4, 3)), false},
		"a wait, and eight hands":          {hands(times(1, 10_000), times(7, 3)), false},
		"a solver, padded on half":         {hands(times(51, 1010), times(49, 0)), true},
		"a solver, padded long on half":    {hands(times(51, 5000), times(49, 10)), true},
		"a solver that waits a second":     {hands(times(100, 1010)), true},
		"a solver that waits half of one":  {hands(times(5, 500)), false},
	} {
		for _, mode := range []string{"classic", easyMode} {
			if tooQuick(c.questions, mode, c.over) == "" {
				t.Errorf("%s passes for a person in %s", name, mode)
			}
		}
	}
}

func TestQuickPeopleAreNotTooQuick(t *testing.T) {
	for name, c := range map[string]paceCase{
		"a lucky first guess":               {tries(5, 800), true},
		"a first guess typed ahead":         {tries(4, 0, 1500), true},
		"an opening pasted, and luck":       {tries(3, 0, 0, 1500), true},
		"an opening pasted, and quitting":   {tries(0, 0, 0, 0), false},
		"two openings typed ahead, often":   {slices.Repeat(tries(2, 1200, 150, 150, 4000, 3000, 2500), 10), true},
		"an opening pasted for each secret": {slices.Repeat(tries(4, 0, 0, 6000, 4000), 10), true},
		"three openings for each secret":    {slices.Repeat(tries(3, 700, 0, 0, 9000, 5000), 10), true},
		"an opening, and a stall":           {tries(1, 0, 0, 9000, 8000, 0), true},
		"the last candidates in a bunch":    {tries(1, 2000, 5000, 12_000, 0, 0), true},
		"a few easy hands, and quitting":    {hands(times(4, 500)), false},
		"a hand that a stall hid":           {hands([]int{3000, 0, 2500}), false},
		"nothing":                           {tries(0), true},
	} {
		if why := tooQuick(c.questions, "classic", c.over); why != "" {
			t.Errorf("%s: %s", name, why)
		}
	}
}

// A very quick person has a median of two seconds, and one hand in ten under one.
// With easy hands their mean is a second and a half.
func TestAVeryQuickPersonIsHardlyEverCalledAProgram(t *testing.T) {
	for mode, median := range map[string]float64{"classic": 2000, easyMode: 1300} {
		chance := rand.New(rand.NewPCG(1, 1))
		for _, length := range []int{1, 3, 5, 7, 10, 11, 25, 100} {
			called := 0
			for range 2000 {
				took := make([]int, length)
				for i := range took {
					took[i] = int(median * math.Exp(0.54*chance.NormFloat64()))
				}
				// A run of 24 is not over after so few hands, unless it is lost.
				if tooQuick(hands(took), mode, length >= 3) != "" {
					called++
				}
			}
			if called > 2 {
				t.Errorf("%s: %d of 2,000 runs of %d answers were called a program's", mode, called, length)
			}
		}
	}
}
