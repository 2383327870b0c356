package twentyfour

import "math"

// The effort of one step, on a scale where 100 more makes a route e times less
// likely to come to mind. The weights were fitted to how people did on half of
// the hands; difficulty_test.go names the data and checks the other half.
//
// They order handsByDifficulty, so a change needs a new rules version.
const (
	idleEffort     = -205 // +0, -0, *1 and /1 use a card up for nothing
	cancelEffort   = -140 // a-a and a/a
	addEffort      = 0
	subtractEffort = 25
	multiplyEffort = 65
	divideEffort   = 210

	fractionEffort = 365 // on top, for a result that is not whole
	doublingEffort = 75  // on top, for each doubling of a value to be kept in mind

	// middlingEffort is that of the only route of a hand rated one half.
	middlingEffort = 300
)

// Difficulty rates a hand for people, from near 0 (seen at a glance) to 1 (no
// solution); the median solvable hand is near one half. A hand is easy when
// many routes lead to 24, by small steps in whole numbers.
func Difficulty(hand Hand) float64 {
	// The root spreads the hands over the scale, and keeps their order.
	return 1 / (1 + math.Sqrt(study(hand).ease))
}

func ease(found []route) float64 {
	total := 0.0
	for _, r := range found {
		total += math.Exp(float64(middlingEffort-r.effort) / 100)
	}
	return total
}

func effortOf(steps [3]step) int {
	total := 0
	for i, s := range steps {
		total += s.operatorEffort()
		if s.result.den != 1 {
			total += fractionEffort
		}
		if i < len(steps)-1 {
			size := float64(s.result.num) / float64(s.result.den)
			total += int(math.Round(doublingEffort * math.Log2(1+size)))
		}
	}
	return total
}

func (s step) operatorEffort() int {
	switch {
	case s.idle():
		return idleEffort
	case s.left == s.right && !commutes(s.op):
		return cancelEffort
	case s.op == '+':
		return addEffort
	case s.op == '-':
		return subtractEffort
	case s.op == '*':
		return multiplyEffort
	}
	return divideEffort
}
