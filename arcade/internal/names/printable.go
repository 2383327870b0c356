package names

import (
	"strings"
	"unicode"
)

// Printable makes untrusted text safe for one line of a terminal or a log.
// Tabs and line ends become spaces. Invisible characters, direction overrides
// and piles of marks are dropped. Control characters, escapes, unassigned
// characters and bytes that are not UTF-8 become "?".
func Printable(text string) string {
	// A mark at the start would land on whatever was printed before.
	room := 0
	return strings.Map(func(r rune) rune {
		switch {
		case invisible(r):
			return -1
		case unicode.IsMark(r):
			if room == 0 {
				return -1
			}
			room--
			return r
		}
		room = maxMarks
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == unicode.ReplacementChar || !unicode.IsGraphic(r):
			return '?'
		}
		return r
	}, text)
}

// invisible covers joiners, direction controls, variation selectors and the
// Hangul fillers, which Unicode counts as letters.
func invisible(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Quote makes a client's text safe and short enough for a message.
func Quote(typed string) string {
	const longest = 60
	text := []rune(strings.TrimSpace(Printable(typed)))
	if len(text) > longest {
		text = append(text[:longest], '.', '.', '.')
	}
	return `"` + string(text) + `"`
}
