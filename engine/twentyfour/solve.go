package twentyfour

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Solve lists the different solutions of a hand, in numbers and +-*/(): the
// shortest first, each with the fewest brackets that keep its meaning.
//
// Two solutions are the same when they are equal as formulas, with each card
// value as a variable and the ace as the number 1. The order of the cards makes
// no difference. Solve is safe for concurrent use, and searches a hand only once.
func Solve(hand Hand) []string { return slices.Clone(study(hand).solutions) }

// Explain gives the easiest solution of a hand in three steps, such as
// "3 - 8/3 = 1/3". It gives none if the hand has no solution.
func Explain(hand Hand) []string { return slices.Clone(study(hand).steps) }

// analysis is all that is known of a hand.
type analysis struct {
	solutions []string
	// easiest is the one of the solutions that steps works through.
	easiest string
	steps   []string
	// ease adds up how readily each route comes to mind.
	ease float64
}

// studied cannot outgrow the 1,820 hands that there are.
var studied = struct {
	sync.RWMutex
	hands map[Hand]analysis
}{hands: map[Hand]analysis{}}

func study(hand Hand) analysis {
	if !hand.valid() {
		return analysis{}
	}
	hand = hand.sorted()
	studied.RLock()
	known, ok := studied.hands[hand]
	studied.RUnlock()
	if !ok {
		known = analyse(hand)
		studied.Lock()
		studied.hands[hand] = known
		studied.Unlock()
	}
	return known
}

func analyse(hand Hand) analysis {
	found := routes(hand)
	if len(found) == 0 {
		return analysis{}
	}
	// The easiest route to a solution comes first, and so wins a tie on how to write it.
	slices.SortStableFunc(found, func(a, b route) int { return cmp.Compare(a.effort, b.effort) })

	var formulas []formula
	var texts []string
	for _, r := range found {
		f, text := r.formula(hand), r.text(hand)
		if i := slices.IndexFunc(formulas, f.equals); i < 0 {
			formulas, texts = append(formulas, f), append(texts, text)
		} else if len(text) < len(texts[i]) { // only brackets make the lengths differ
			texts[i] = text
		}
	}
	a := analysis{solutions: texts, easiest: texts[0], ease: ease(found)}
	slices.SortFunc(a.solutions, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	for _, s := range clearest(found, hand).steps {
		a.steps = append(a.steps, s.String())
	}
	return a
}

// clearest picks how to explain the easiest solution, found[0]. A first step
// like "2 * 1 = 2" would be no hint, so it takes another order if there is one.
func clearest(found []route, hand Hand) route {
	easiest := found[0].formula(hand)
	for _, r := range found {
		if !r.steps[0].idle() && r.formula(hand).equals(easiest) {
			return r
		}
	}
	return found[0]
}
