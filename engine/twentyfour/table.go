package twentyfour

import (
	"errors"
	"strconv"
	"strings"
)

// Table is a hand that is answered by merging its cards, two piles at a time.
// It is a value that never changes: to undo a merge, keep the Table before it.
type Table struct {
	slots [4]term
}

// Pile is one slot of a Table.
type Pile struct {
	// Value is exact, like "8/3".
	Value string
	// Text is how the pile was made, like "3-8/3".
	Text string
	// Gone marks a slot whose pile was merged into another. It has no Value or Text.
	Gone bool
}

// NewTable lays out a hand, one card in each slot.
func NewTable(hand Hand) Table {
	var t Table
	for i, card := range hand {
		if isCard(card) {
			t.slots[i] = term{value: whole(card), text: strconv.Itoa(card), binding: cardBinding}
		}
	}
	return t
}

// Piles returns the four slots.
func (t Table) Piles() []Pile {
	piles := make([]Pile, len(t.slots))
	for i, slot := range t.slots {
		if t.holds(i) {
			piles[i] = Pile{Value: slot.value.String(), Text: slot.text}
		} else {
			piles[i].Gone = true
		}
	}
	return piles
}

// Merge works out "from op to", where op is one of + - * /, and leaves the
// result in slot to. With an error, it returns the Table as it was.
func (t Table) Merge(from int, op byte, to int) (Table, error) {
	switch {
	case !t.holds(from) || !t.holds(to):
		return t, errors.New("there is no card there")
	case from == to:
		return t, errors.New("pick two different cards")
	case strings.IndexByte(operators, op) < 0:
		return t, errors.New("the operator must be one of + - * /")
	case op == '/' && t.slots[to].value == whole(0):
		return t, errors.New("that divides by zero")
	}
	t.slots[to], t.slots[from] = t.slots[from].join(op, t.slots[to]), term{}
	return t, nil
}

// Answer is the text of the last pile, once only one is left, whatever its value.
func (t Table) Answer() (string, bool) {
	answer, piles := "", 0
	for i, slot := range t.slots {
		if t.holds(i) {
			answer = slot.text
			piles++
		}
	}
	if piles != 1 {
		return "", false
	}
	return answer, true
}

func (t Table) holds(slot int) bool {
	return 0 <= slot && slot < len(t.slots) && t.slots[slot].value.defined()
}

// binding is how tightly the outermost operator of a term holds it together.
type binding int

const (
	sumBinding binding = iota
	productBinding
	cardBinding
)

// term is a value, and its text with no bracket that it can do without.
type term struct {
	value   fraction
	text    string
	binding binding
}

func (a term) join(op byte, b term) term {
	outer := productBinding
	if op == '+' || op == '-' {
		outer = sumBinding
	}
	left, right := a.text, b.text
	if a.binding < outer {
		left = "(" + left + ")"
	}
	if b.binding < outer || b.binding == outer && !commutes(op) {
		right = "(" + right + ")"
	}
	return term{value: a.value.apply(op, b.value), text: left + string(op) + right, binding: outer}
}

func commutes(op byte) bool { return op == '+' || op == '*' }
