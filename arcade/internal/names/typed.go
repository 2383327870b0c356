package names

import (
	"strings"
	"unicode"

	"example.com/arcade/engine"
)

// Word is Key for what is typed as a number, a code or one of the arcade's own
// words: digits of any script are 0 to 9. Players' names keep their digits.
func Word(typed string) string { return engine.FoldDigits(Key(typed)) }

// apostropheLetters has the letter that each sign on a keyboard is typed for.
var apostropheLetters = map[rune]rune{'\'': 'ʼ', '’': 'ʼ', '‘': 'ʻ'}

// spellApostrophes turns an apostrophe after a letter into one that is a letter itself.
func spellApostrophes(text string) string {
	var last rune
	return strings.Map(func(r rune) rune {
		if letter, typedFor := apostropheLetters[r]; typedFor && unicode.In(last, unicode.L, unicode.M) {
			r = letter
		}
		last = r
		return r
	}, text)
}

// joinerScripts are commonly spelt with the zero-width joiner or non-joiner.
var joinerScripts = []*unicode.RangeTable{
	unicode.Arabic, unicode.Syriac, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya,
	unicode.Tamil, unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Myanmar, unicode.Khmer,
}

// withoutJoiners drops joiners where they are spelling. They only change how
// letters are drawn, and terminals disagree about their width.
func withoutJoiners(text string) string {
	var letter rune
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Join_Control, r) && unicode.In(letter, joinerScripts...):
			return -1
		case !unicode.IsMark(r):
			letter = r
		}
		return r
	}, text)
}
