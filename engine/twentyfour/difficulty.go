package twentyfour

import "math"

// Difficulty rates a hand from 0 (easy) to 1 (no solution).
func Difficulty(hand Hand) float64 { return 1 / (1 + study(hand).ease) }

func ease(found []route) float64 {
	total := 0.0
	for _, r := range found {
		total += math.Exp(-float64(r.effort()) / 100)
	}
	return total
}

func (r route) effort() int {
	total := 0
	for _, s := range r {
		total += s.result.num + 100*s.result.den
	}
	return total
}
