package twentyfour

import "strings"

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

// scan splits an answer into tokens, and closes them with an endSymbol.
// It refuses nothing, so that the parser finds faults in reading order.
func scan(answer string) []token {
	tokens := make([]token, 0, 16)
	column, inNumber := 0, false
	for _, typed := range answer {
		r := fold(typed)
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
	return append(tokens, token{symbol: endSymbol, column: column})
}

func (t token) is(symbols string) bool { return strings.ContainsRune(symbols, t.symbol) }
