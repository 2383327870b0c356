package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"example.com/arcade/arcade/internal/domain"
)

// MaxLeague is the most characters of a league's name.
const MaxLeague = 40

// CleanLeague is Clean for a league's name, which may have spaces and signs, and need not be unique.
func CleanLeague(raw string, blocked Blocklist) (string, error) {
	if !utf8.ValidString(raw) || strings.ContainsFunc(raw, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
		return "", domain.Refusal("a league's name must be plain text, with no control character or escape")
	}
	name := strings.Join(strings.Fields(norm.NFC.String(Printable(width.Fold.String(raw)))), " ")
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	switch length := utf8.RuneCountInString(name); {
	case len(words) == 0:
		return "", domain.Refusal("a league's name needs a letter or a digit")
	case length > MaxLeague:
		return "", domain.Refusef("a league's name has at most %d characters, and that has %d", MaxLeague, length)
	}
	if err := blocked.Check(strings.Join(words, "-")); err != nil {
		return "", err
	}
	return name, nil
}
