package twentyfour

// formula tells solutions apart. Two are the same when they are equal with
// each card value taken as a variable and the ace as 1. Instead of doing that
// algebra, each variable is given a large, unrelated number, and the arithmetic
// wraps round at 2^64. Equal formulas always agree; the tests show, over every
// hand, that no others do.
type formula struct {
	num, den uint64
}

func variable(card int) formula {
	if card == ace {
		return formula{1, 1}
	}
	const scramble = 0x9e3779b97f4a7c15
	n := uint64(card) * scramble
	n = (n ^ n>>29) * scramble
	return formula{n ^ n>>32 | 1, 1}
}

func (r route) formula(hand Hand) formula {
	var piles [4]formula
	for i, card := range hand {
		piles[i] = variable(card)
	}
	for _, s := range r.steps {
		left, right := piles[s.from], &piles[s.to]
		right.num, right.den = crossMultiply(left.num, left.den, s.op, right.num, right.den)
	}
	return piles[r.lastSlot()]
}

func (f formula) equals(g formula) bool { return f.num*g.den == g.num*f.den }
