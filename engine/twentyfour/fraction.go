package twentyfour

import "strconv"

// fraction is an exact value in lowest terms, with a positive denominator.
// Its zero value is the result of dividing by zero, which every later step
// keeps. No fraction is made of more than four cards, so none can overflow.
type fraction struct {
	num, den int
}

func whole(n int) fraction { return fraction{n, 1} }

func (f fraction) defined() bool { return f.den != 0 }

func (f fraction) less(g fraction) bool { return f.num*g.den < g.num*f.den }

func (f fraction) apply(op byte, g fraction) fraction {
	num, den := crossMultiply(f.num, f.den, op, g.num, g.den)
	switch {
	case den == 0 || !g.defined():
		return fraction{}
	case den == 1:
		return whole(num)
	case den < 0:
		num, den = -num, -den
	}
	common := gcd(max(num, -num), den)
	return fraction{num / common, den / common}
}

func (f fraction) String() string {
	switch f.den {
	case 0:
		return "undefined"
	case 1:
		return strconv.Itoa(f.num)
	}
	return strconv.Itoa(f.num) + "/" + strconv.Itoa(f.den)
}

// crossMultiply works out a/b op c/d without reducing it.
func crossMultiply[N int | uint64](a, b N, op byte, c, d N) (num, den N) {
	switch op {
	case '+':
		return a*d + c*b, b * d
	case '-':
		return a*d - c*b, b * d
	case '*':
		return a * c, b * d
	}
	return a * d, b * c
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
