package twentyfour

import (
	"strconv"
	"strings"
)

// Symbols that stand for no single character. They are negative, as no rune is.
const (
	numberSymbol = -2 - iota
	endSymbol
)

// token is a number, a card's letter, or any other single character.
type token struct {
	// symbol is the folded character, numberSymbol or endSymbol.
	symbol rune
	// typed is the first character, as it was typed.
	typed rune
	// word is a number's digits, or a card's letter.
	word   string
	column int
}

// scan splits an answer into tokens, and closes them with an endSymbol. It leaves
// out a "24 =" at the start, and refuses nothing, so that the parser finds
// faults in reading order.
func scan(answer string) []token {
	tokens := make([]token, 0, 16)
	column, inNumber := 0, false
	for _, typed := range answer {
		r := foldInAnswer(typed)
		switch {
		case r == dropped || r == ' ':
		case isDigit(r) && inNumber:
			last := &tokens[len(tokens)-1]
			last.word = shorten(last.word + string(r))
		case isDigit(r) || strings.ContainsRune(cardLetters, r):
			tokens = append(tokens, token{symbol: numberSymbol, typed: typed, word: string(r), column: column})
		default:
			tokens = append(tokens, token{symbol: r, typed: typed, column: column})
		}
		if r != dropped {
			inNumber = isDigit(r)
		}
		column++
	}
	if len(tokens) > 2 && tokens[0].word == strconv.Itoa(target) && tokens[1].symbol == '=' {
		tokens = tokens[2:]
	}
	return append(tokens, token{symbol: endSymbol, column: column})
}

func (t token) is(symbols string) bool { return strings.ContainsRune(symbols, t.symbol) }
