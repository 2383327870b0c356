package twentyfour

import (
	"fmt"
	"strings"
	"unicode"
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
	case 'x', 'X', '×', '✕', '✖', '∗', '⋅', '·':
		return '*'
	case '÷', '∕', '⁄', '➗':
		return '/'
	case '−', '‐', '‑', '–', '—', 'ー', 'ｰ', '➖': // a Japanese keyboard's minus key types ー
		return '-'
	case '➕':
		return '+'
	case '【', '〔', '「': // what Chinese and Japanese keyboards type for [
		return '['
	case '】', '〕', '」':
		return ']'
	case '、':
		return ','
	}
	if 'a' <= r && r <= 'z' {
		return r + 'A' - 'a'
	}
	return visible(r)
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

// quote names a character in a message, by its number unless it is plain ASCII.
func quote(r rune) string {
	if ' ' < r && r <= '~' {
		return "'" + string(r) + "'"
	}
	return fmt.Sprintf("%U", r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
