package cmdline

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Split cuts a raw command line into words, and never fails. The user's own
// shell has already taken one layer of quotes off, so what arrives is seldom
// what a second shell would want.
//
// A quote groups only where a word or a flag's value starts, which leaves
// apostrophes alone; one that is never closed is dropped. A backslash protects
// a space or a punctuation mark.
func Split(line string) []string {
	var words []string
	for {
		if line = strings.TrimLeftFunc(line, blank); line == "" {
			return words
		}
		var word string
		word, line = cutWord(line)
		words = append(words, Trim(word))
	}
}

func cutWord(line string) (word, rest string) {
	var text strings.Builder
	for mayQuote := true; line != ""; {
		r, size := utf8.DecodeRuneInString(line)
		if unicode.IsSpace(r) {
			break
		}
		piece, after := line[:size], line[size:]
		if closer := closingQuote(r); closer != "" && mayQuote {
			piece = ""
			if inside, beyond, closed := strings.Cut(after, closer); closed {
				piece, after = inside, beyond
			}
		} else if r == '\\' && after != "" && escapable(after[0]) {
			piece, after = after[:1], after[1:]
		}
		text.WriteString(piece)
		line, mayQuote = after, r == '='
	}
	return text.String(), line
}

func closingQuote(opening rune) string {
	switch opening {
	case '"', '\'', '＂':
		return string(opening)
	case '“':
		return "”"
	case '‘':
		return "’"
	}
	return ""
}

func escapable(b byte) bool {
	return b >= ' ' && b < unicode.MaxASCII && !unicode.IsLetter(rune(b)) && !unicode.IsDigit(rune(b))
}

func blank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// Trim drops the spaces and byte-order marks around a word.
func Trim(word string) string { return strings.TrimFunc(word, blank) }
