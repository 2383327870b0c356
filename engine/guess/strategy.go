package guess

import "slices"

// bestGuess looks one try ahead, for the guess that leaves the fewest secrets
// on average. It stops after about budget comparisons and reports how many it
// made. Guesses that could win come first, so a short search is still sound.
func bestGuess(possible []code, budget int) (best code, spent int) {
	switch len(possible) {
	case 1, 2:
		return possible[0], 0
	case secretCount:
		// 1023 leaves slightly fewer, but 1234 wins sooner: 5.18 tries to 5.21.
		opening, _ := parseCode("1234")
		return opening, 0
	}
	members := newCodeSet(possible)
	guesses := findLookalikes(possible, members).guesses()
	best, fewest := possible[0], crowding(possible, possible[0])
	for _, couldWin := range []bool{true, false} {
		// A perfect guess leaves one secret after every answer but a win.
		perfect := len(possible)
		if couldWin {
			perfect--
		}
		for _, guess := range guesses {
			if members.has(guess.places) != couldWin {
				continue
			}
			if spent >= budget || fewest <= perfect {
				return best, spent
			}
			spent += len(possible) + guessOverhead
			if left := crowding(possible, guess); left < fewest {
				best, fewest = guess, left
			}
		}
	}
	return best, spent
}

// guessOverhead is the fixed cost of weighing a guess, in comparisons.
const guessOverhead = 8

// crowding sums, over the possible secrets, how many would be left after a
// guess. Finding the secret leaves none.
func crowding(possible []code, guess code) int {
	var sizes [outcomes]int32
	for _, secret := range possible {
		sizes[uint(secret.outcome(guess))%outcomes]++
	}
	var sum int32
	for _, size := range sizes[:found] {
		sum += size * size
	}
	return int(sum)
}

// codeSet has a bit for each value of code.places.
type codeSet [1 << 16 / 64]uint64

func newCodeSet(codes []code) *codeSet {
	var set codeSet
	for _, c := range codes {
		set[c.places/64] |= 1 << (c.places % 64)
	}
	return &set
}

func (s *codeSet) has(places uint16) bool { return s[places/64]&(1<<(places%64)) != 0 }

// lookalikes has, for each digit, a bit for each lower digit that nothing known
// tells from it. Guesses that differ only by such digits are equally good.
type lookalikes [10]uint16

func findLookalikes(possible []code, members *codeSet) lookalikes {
	var alike lookalikes
	for high := range uint16(10) {
		for low := range high {
			tellsApart := func(c code) bool { return !members.has(swapDigits(c.places, low, high)) }
			if !slices.ContainsFunc(possible, tellsApart) {
				alike[high] |= 1 << low
			}
		}
	}
	return alike
}

func swapDigits(places, a, b uint16) uint16 {
	for shift := 0; shift < 16; shift += 4 {
		if digit := places >> shift & 0xF; digit == a || digit == b {
			places ^= (a ^ b) << shift
		}
	}
	return places
}

// guesses lists, in ascending order, one of each family of equally good
// guesses: the one that takes its lookalike digits lowest first.
func (l lookalikes) guesses() []code {
	return l.complete(make([]code, 0, codeCount), code{}, usualDigits)
}

func (l *lookalikes) complete(guesses []code, start code, missing int) []code {
	for digit := range uint16(10) {
		switch {
		case start.has(digit) || l[digit]&^start.digits != 0:
		case missing == 1:
			guesses = append(guesses, start.with(digit))
		default:
			guesses = l.complete(guesses, start.with(digit), missing-1)
		}
	}
	return guesses
}
