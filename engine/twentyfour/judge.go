package twentyfour

import (
	"fmt"
	"slices"
)

// Verdict is how an answer, or a try at a hand, came out.
type Verdict string

const (
	// Right uses each card once and makes 24.
	Right Verdict = "right"
	// Wrong uses each card once, but makes another value or divides by zero.
	// In a record it is also a skip.
	Wrong Verdict = "wrong"
	// Invalid is malformed or has other cards. It never enters a record.
	Invalid Verdict = "invalid"
	// Timeout is found only in records: the clock ran out.
	Timeout Verdict = "timeout"
)

const noColumn = -1

// Judgement is what the judge says of an answer.
type Judgement struct {
	Verdict Verdict
	// Value is exact, like "47/2". It is "undefined" after a division by zero,
	// and empty when the answer is Invalid.
	Value string
	// Message says what is wrong, and where. It is printable, and ASCII but for a sign that it quotes.
	Message string
	// Column is the index of the rune at fault, or -1. When something is
	// missing at the end, it is one past the last rune.
	Column int
}

// Judge decides an answer by its exact value. An answer is at most 1,024 bytes
// long, with brackets at most 32 deep.
//
// A product may drop its sign beside a bracket, and then binds like any other:
// 8/2(1+5) is 8/2*(1+5).
func Judge(answer string, hand Hand) Judgement {
	value, bad := evaluate(answer, hand)
	switch {
	case bad != nil:
		return Judgement{Verdict: Invalid, Message: bad.message, Column: bad.column}
	case !value.defined():
		return Judgement{Verdict: Wrong, Value: value.String(), Message: "that divides by zero", Column: noColumn}
	case value != whole(target):
		return Judgement{Verdict: Wrong, Value: value.String(), Message: "that makes " + value.String() + ", not 24", Column: noColumn}
	}
	return Judgement{Verdict: Right, Value: value.String(), Message: "that makes 24", Column: noColumn}
}

func evaluate(answer string, hand Hand) (fraction, *fault) {
	if len(answer) > maxInput {
		return fraction{}, &fault{column: noColumn, message: fmt.Sprintf("an answer can be at most %d bytes long", maxInput)}
	}
	p := parser{tokens: scan(answer), hand: hand}
	if p.peek().symbol == endSymbol {
		return fraction{}, &fault{column: noColumn, message: "the answer is empty"}
	}
	value, bad := p.answer()
	if bad != nil {
		return value, bad
	}
	var unused []int
	for i, card := range hand {
		if !p.used[i] {
			unused = append(unused, card)
		}
	}
	if len(unused) > 0 {
		return value, &fault{column: noColumn, message: "use all four cards: " + cardNames(unused, ", ") + " left out"}
	}
	return value, nil
}

// Progress is how far an unfinished answer has got.
type Progress struct {
	// Used marks the cards that the answer names, by their place in the hand.
	Used [4]bool
	// Value is that of the longest start of the answer that makes sense once its
	// brackets are closed, written as in a Judgement. It is empty if none does.
	Value string
}

// Preview follows an answer while it is being typed.
func Preview(partial string, hand Hand) Progress {
	var progress Progress
	if len(partial) > maxInput {
		return progress
	}
	tokens := scan(partial)
	end := tokens[len(tokens)-1]
	for i, t := range tokens {
		if t.symbol == '=' {
			break
		}
		// Only a card can change the value, so only a start that ends in one is tried.
		if t.symbol != numberSymbol || !hand.take(cardNamed(t.word), &progress.Used) {
			continue
		}
		p := parser{tokens: append(slices.Clip(tokens[:i+1]), end), hand: hand, unfinished: true}
		if value, bad := p.answer(); bad == nil {
			progress.Value = value.String()
		}
	}
	return progress
}
