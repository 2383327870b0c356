package twentyfour

// step merges two piles of a Table.
type step struct {
	from, to            int
	op                  byte
	left, right, result fraction
}

// route is a way to merge a hand into 24.
type route struct {
	steps  [3]step
	effort int
}

// routes finds every route on which no value is negative. That loses no
// solution: turning a difference round only moves its sign outwards.
func routes(hand Hand) []route {
	var s search
	var piles [4]fraction
	for i, card := range hand {
		piles[i] = whole(card)
	}
	s.extend(piles, 0)
	return s.found
}

type search struct {
	steps [3]step
	found []route
}

// extend tries every step after the first n. A pile that is gone is undefined.
func (s *search) extend(piles [4]fraction, n int) {
	for from, left := range piles {
		for to, right := range piles {
			if from == to || !left.defined() || !right.defined() {
				continue
			}
			// Sums and products are taken one way round: the larger value first.
			mirrored := left.less(right) || left == right && to < from
			for _, op := range []byte(operators) {
				if commutes(op) && mirrored {
					continue
				}
				result := left.apply(op, right)
				if !result.defined() || result.num < 0 {
					continue
				}
				s.steps[n] = step{from: from, to: to, op: op, left: left, right: right, result: result}
				if n+1 < len(s.steps) {
					rest := piles
					rest[from], rest[to] = fraction{}, result
					s.extend(rest, n+1)
				} else if result == whole(target) {
					s.found = append(s.found, route{s.steps, effortOf(s.steps)})
				}
			}
		}
	}
}

func (r route) text(hand Hand) string {
	terms := NewTable(hand).slots
	for _, s := range r.steps {
		terms[s.to] = terms[s.from].join(s.op, terms[s.to])
	}
	return terms[r.lastSlot()].text
}

func (r route) lastSlot() int { return r.steps[len(r.steps)-1].to }

// idle steps use a value up and change nothing.
func (s step) idle() bool {
	return s.right == whole(0) || s.right == whole(1) && (s.op == '*' || s.op == '/')
}

// String writes a step out, like "8 / (1/3) = 24".
func (s step) String() string {
	operand := func(f fraction) string {
		if f.den != 1 && (s.op == '*' || s.op == '/') {
			return "(" + f.String() + ")"
		}
		return f.String()
	}
	return operand(s.left) + " " + string(s.op) + " " + operand(s.right) + " = " + s.result.String()
}
