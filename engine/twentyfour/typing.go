package twentyfour

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcade/engine/internal/digit"
)

// maxInput is the longest answer or hand, in bytes.
const maxInput = 1024

// dropped is what fold makes of a character that nobody can see.
const dropped = -1

// fold maps each way of typing a symbol to one: ASCII, in capitals.
func fold(r rune) rune {
	if '！' <= r && r <= '～' {
		r += '!' - '！'
	}
	switch r {
	case 'x', 'X', '×', '✕', '✖', '∗', '⋅', '·', '∙', '•', '⨯', '⨉', '﹡', '٭', 'х', 'Х', 'χ', 'Χ': // the last four are Cyrillic and Greek
		return '*'
	case '÷', '∕', '⁄', '➗', ':', '∶':
		return '/'
	case '−', '‐', '‑', '‒', '–', '—', '―', '﹣', 'ー', 'ｰ', '➖': // a Japanese keyboard's minus key types ー
		return '-'
	case '➕', '﹢':
		return '+'
	case '【', '〔', '「': // what Chinese and Japanese keyboards type for [
		return '['
	case '】', '〕', '」':
		return ']'
	case '、', '､', '،':
		return ','
	}
	if 'a' <= r && r <= 'z' {
		return r + 'A' - 'a'
	}
	return visible(digit.Fold(r))
}

// foldInAnswer is fold where there are no cards to separate, so that 、 can be
// what it is on a Chinese keyboard: the slash key.
func foldInAnswer(r rune) rune {
	if r == '、' || r == '､' {
		return '/'
	}
	return fold(r)
}

// Operator reads any sign that an answer may use for +, -, * or /. It is 0 for any other character.
func Operator(sign rune) byte {
	if i := strings.IndexRune(operators, foldInAnswer(sign)); i >= 0 {
		return operators[i]
	}
	return 0
}

// visible turns all white space into a plain space, and drops what takes no room.
func visible(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return dropped
	}
	return r
}

// tidy keeps an answer as it was typed, less what could disturb a terminal.
// That holds for an answer that the judge could read: it refuses the rest.
func tidy(answer string) string {
	return strings.TrimSpace(strings.Map(visible, answer))
}

func asksForHint(text string) bool {
	return len(text) <= maxInput && strings.TrimSpace(strings.Map(fold, text)) == "HINT"
}

// quote names a character in a message. One that is not ASCII has its number
// too, and one that could disturb a terminal has only that.
func quote(r rune) string {
	switch {
	case ' ' < r && r <= '~':
		return "'" + string(r) + "'"
	case r == utf8.RuneError:
		return "a byte that is not UTF-8"
	case unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S):
		return fmt.Sprintf("'%c' (%[1]U)", r)
	}
	return fmt.Sprintf("%U", r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
