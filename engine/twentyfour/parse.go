package twentyfour

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxDepth  = 32
	operators = "+-*/"
	openers   = "([{"
	closers   = ")]}"
)

// fault is why an answer cannot be judged, and the rune at which that shows.
type fault struct {
	column  int
	message string
}

// faultAt counts from 1 in its message, as people do.
func faultAt(t token, what, advice string) *fault {
	message := what + " at character " + strconv.Itoa(t.column+1)
	if advice != "" {
		message += ": " + advice
	}
	return &fault{column: t.column, message: message}
}

// parser works out an answer as it reads it, by this grammar:
//
//	answer  = sum [ "=" [ "24" ] ]
//	sum     = product { ( "+" | "-" ) product }
//	product = operand { [ "*" | "/" ] operand }   (no sign only beside a bracket)
//	operand = card | "(" sum ")"
//
// Each card is taken from the hand as it is read, so no fifth is ever worked with.
type parser struct {
	tokens []token
	at     int
	hand   Hand
	used   [4]bool
	depth  int
	// unfinished lets the end of the text close the brackets that are open.
	unfinished bool
}

func (p *parser) peek() token { return p.tokens[p.at] }

func (p *parser) next() token {
	t := p.peek()
	if t.symbol != endSymbol {
		p.at++
	}
	return t
}

func (p *parser) answer() (fraction, *fault) {
	value, bad := p.sum()
	if bad != nil {
		return value, bad
	}
	switch t := p.next(); t.symbol {
	case endSymbol:
		return value, nil
	case '=':
		if p.peek().word == strconv.Itoa(target) {
			p.next()
		}
		if extra := p.peek(); extra.symbol != endSymbol {
			return value, faultAt(extra, "too much", "only 24 may follow '='")
		}
		return value, nil
	default:
		return value, misplaced(t)
	}
}

func (p *parser) sum() (fraction, *fault) {
	value, bad := p.product()
	for bad == nil && p.peek().is("+-") {
		op := byte(p.next().symbol)
		var right fraction
		right, bad = p.product()
		value = value.apply(op, right)
	}
	return value, bad
}

func (p *parser) product() (fraction, *fault) {
	value, bad := p.operand()
	for bad == nil {
		op := byte('*')
		if p.peek().is("*/") {
			op = byte(p.next().symbol)
		} else if !p.impliesProduct() {
			break
		}
		var right fraction
		right, bad = p.operand()
		value = value.apply(op, right)
	}
	return value, bad
}

// impliesProduct holds in the middle of (1+2)(4+4), 3(4+4) and (4+4)3.
func (p *parser) impliesProduct() bool {
	return p.peek().is(openers) || p.peek().symbol == numberSymbol && p.tokens[p.at-1].is(closers)
}

func (p *parser) operand() (fraction, *fault) {
	first := p.at == 0 || p.tokens[p.at-1].is(openers)
	afterTimes := p.at > 0 && p.tokens[p.at-1].symbol == '*'
	switch t := p.next(); {
	case t.symbol == numberSymbol:
		return p.card(t)
	case t.is(openers):
		return p.bracket(t)
	case t.symbol == endSymbol:
		return fraction{}, &fault{column: t.column, message: "a card is missing at the end"}
	case t.symbol == '-' && (first || p.peek().symbol == numberSymbol):
		return fraction{}, faultAt(t, "a minus sign", "'-' needs a card on each side")
	case t.symbol == '*' && afterTimes:
		return fraction{}, faultAt(t, "a second '*'", "powers are not allowed")
	case t.is(operators + closers + "="):
		return fraction{}, faultAt(t, "a card is missing before "+quote(t.symbol), "")
	default:
		return fraction{}, misplaced(t)
	}
}

func (p *parser) card(t token) (fraction, *fault) {
	card := cardNamed(t.word)
	switch {
	case p.hand.take(card, &p.used):
		return whole(card), nil
	case card != 0 && slices.Contains(p.hand[:], card):
		return fraction{}, faultAt(t, "one "+t.word+" too many", "use each card once")
	case p.joinsCards(t.word):
		return fraction{}, faultAt(t, "no such card as "+t.word, "cards cannot be joined")
	}
	return fraction{}, faultAt(t, "no such card as "+t.word, "the hand is "+cardNames(p.hand[:], " "))
}

func (p *parser) joinsCards(word string) bool {
	var used [4]bool
	return !strings.ContainsFunc(word, func(digit rune) bool { return !p.hand.take(cardNamed(string(digit)), &used) })
}

func (p *parser) bracket(open token) (fraction, *fault) {
	if p.depth == maxDepth {
		return fraction{}, faultAt(open, "one bracket too many", fmt.Sprintf("they go at most %d deep", maxDepth))
	}
	p.depth++
	value, bad := p.sum()
	p.depth--
	if bad != nil {
		return value, bad
	}
	want := rune(closers[strings.IndexRune(openers, open.symbol)])
	switch t := p.next(); {
	case t.symbol == want, t.symbol == endSymbol && p.unfinished:
		return value, nil
	case t.symbol == endSymbol, t.symbol == '=':
		return value, faultAt(open, "an unclosed "+quote(open.symbol), "")
	case t.is(closers):
		return value, faultAt(t, "the wrong bracket", quote(open.symbol)+" closes with "+quote(want))
	default:
		return value, misplaced(t)
	}
}

// misplaced explains a token that stands where the grammar has no use for it.
func misplaced(t token) *fault {
	switch {
	case t.symbol == numberSymbol:
		return faultAt(t, "an operator is missing before "+t.word, "")
	case t.is(closers):
		return faultAt(t, "an unopened "+quote(t.symbol), "")
	case t.is("^²³"):
		return faultAt(t, "a power", "use only + - * / and brackets")
	}
	return faultAt(t, "cannot read "+quote(t.typed), "use only cards, + - * / and brackets")
}

func cardNames(cards []int, separator string) string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = CardName(card)
	}
	return strings.Join(names, separator)
}
