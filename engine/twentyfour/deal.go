package twentyfour

import (
	"strings"

	"example.com/arcade/engine"
)

const (
	// entrySize is the room that a hand takes in handsByDifficulty.
	entrySize     = len("AA46 ")
	solvableHands = len(handsByDifficulty) / entrySize

	highestEasyCard = 10
	// easyCardsNeedingFractions are the hands up to that card that cannot be
	// solved in whole numbers, so that a deal needs no search.
	easyCardsNeedingFractions = "A346 A456 A555 A668 24TT 255T 277T 3377 3388 4477"

	dailyHands = 10
	// A climb crosses the table in slopeHands hands, and then stays among the
	// summitHands hardest. That is a prime, so that any stride visits each of
	// them once, and no climb is long enough to come round again.
	slopeHands  = 40
	summitHands = 163
)

// dealer deals hand n of a run, counting from 1. It depends on nothing else.
type dealer func(seed engine.Seed, n int) Hand

func dealAny(seed engine.Seed, n int) Hand { return drawSolvable(seed.Draw("hand", n), king) }

func dealEasy(seed engine.Seed, n int) Hand {
	r := seed.Draw("hand", n)
	for {
		if hand := drawSolvable(r, highestEasyCard); !strings.Contains(easyCardsNeedingFractions, hand.entry()) {
			return hand
		}
	}
}

// drawSolvable draws four cards, each on its own, until they have a solution.
func drawSolvable(r *engine.Rand, highest int) Hand {
	for {
		var hand Hand
		for i := range hand {
			hand[i] = ace + r.IntN(highest)
		}
		if strings.Contains(handsByDifficulty, hand.entry()) {
			return hand
		}
	}
}

func dealDaily(seed engine.Seed, n int) Hand {
	return dealFromBand(seed.Draw("hand", n), n, dailyHands, solvableHands)
}

func dealClimb(seed engine.Seed, n int) Hand {
	const summit = solvableHands - summitHands
	r := seed.Draw("hand", n)
	if n <= slopeHands {
		return dealFromBand(r, n, slopeHands, summit)
	}
	order := seed.Draw("summit", 0)
	start, stride := order.IntN(summitHands), 1+order.IntN(summitHands-1)
	return shuffled(handAt(summit+(start+n*stride)%summitHands), r)
}

// dealFromBand cuts the easiest hands into equal bands, and deals from band n.
func dealFromBand(r *engine.Rand, n, bands, hands int) Hand {
	first, end := (n-1)*hands/bands, n*hands/bands
	return shuffled(handAt(first+r.IntN(end-first)), r)
}

func shuffled(hand Hand, r *engine.Rand) Hand {
	for i := len(hand) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		hand[i], hand[j] = hand[j], hand[i]
	}
	return hand
}

func handAt(rank int) Hand {
	var hand Hand
	for i := range hand {
		hand[i] = ace + strings.IndexByte(cardLetters, handsByDifficulty[rank*entrySize+i])
	}
	return hand
}

// entry is how handsByDifficulty writes a hand.
func (h Hand) entry() string {
	var letters [len(h)]byte
	for i, card := range h.sorted() {
		letters[i] = cardLetters[card-ace]
	}
	return string(letters[:])
}
