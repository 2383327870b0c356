// Package names decides what players may be called, makes names up for those
// who have none, and makes untrusted text safe to print. It does not know
// which names are taken.
package names

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/bidirule"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"example.com/arcade/arcade/internal/domain"
)

const (
	// Lengths count code points in NFC, so a name takes at most 32 cells.
	minLength = 2
	maxLength = 16
	// maxTyped is the most bytes that are worth normalising.
	maxTyped = 1024

	guestPrefix = "guest-"
	botPrefix   = "bot-"

	byteOrderMark = '\uFEFF'
)

// Clean returns a chosen name as it is shown: trimmed, at its usual width, in
// NFC, with no joiners and with apostrophes as letters. Its error is a domain.Refusal that is safe to print.
func Clean(raw string) (string, error) {
	if len(raw) > maxTyped {
		return "", domain.Refusef("that is too long: a name has %d to %d characters", minLength, maxLength)
	}
	if !utf8.ValidString(raw) {
		return "", domain.Refusal("that name is not UTF-8 text: check your terminal's encoding")
	}
	name := strings.TrimFunc(raw, func(r rune) bool { return unicode.IsSpace(r) || r == byteOrderMark })
	name = spellApostrophes(norm.NFC.String(withoutJoiners(width.Fold.String(name))))
	for _, check := range []func(string) error{checkCharacters, checkLength, checkMarks, checkScripts, checkDirection, checkReserved} {
		if err := check(name); err != nil {
			return "", err
		}
	}
	return name, nil
}

// Key is the form in which names are compared: those that differ only in case,
// width or apostrophe have the same key. Any text has one, and it is safe to print.
func Key(name string) string {
	key := spellApostrophes(norm.NFKD.String(Printable(name)))
	// Lowering as well settles Cherokee, whose cases Fold swaps.
	key = strings.ToLower(cases.Fold().String(key))
	// Turkish pairs I with ı and İ with i, so all four are one letter here.
	key = strings.ReplaceAll(key, "ı", "i")
	key = strings.ReplaceAll(key, "i\u0307", "i")
	return strings.TrimSpace(norm.NFKC.String(key))
}

func checkCharacters(name string) error {
	for _, r := range name {
		switch {
		case r == '-' || r == '_':
		case unicode.IsControl(r) && r != '\t':
			return domain.Refusef("a name cannot hold a control character or an escape (%U)", r)
		case unicode.Is(unicode.Bidi_Control, r):
			return domain.Refusef("a name cannot hold a direction override (%U)", r)
		case invisible(r):
			return domain.Refusef("a name cannot hold an invisible character (%U)", r)
		case unicode.IsSpace(r):
			return domain.Refusal("a name cannot hold a space: use - or _")
		case !unicode.In(r, unicode.L, unicode.Nd, unicode.Mn, unicode.Mc) || !ordinary(r):
			return domain.Refusef("a name cannot hold %s: use ordinary letters, digits, - or _", describe(r))
		}
	}
	return nil
}

// ordinary rules out ligatures, mathematical alphabets and other lookalikes.
func ordinary(r rune) bool {
	// PRECIS takes these everyday Thai and Lao letters for ligatures.
	const everyday = "\u0E33\u0EB3\u0EDC\u0EDD"
	// It allows Arabic digits only in context, which checkDirection covers.
	return precis.UsernameCasePreserved.Allowed().Contains(r) || unicode.IsDigit(r) && norm.NFKC.IsNormalString(string(r)) ||
		strings.ContainsRune(everyday, r)
}

func describe(r rune) string {
	if unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) {
		return fmt.Sprintf("%q", r)
	}
	return fmt.Sprintf("%U", r)
}

func checkLength(name string) error {
	if n := utf8.RuneCountInString(name); n < minLength || n > maxLength {
		return domain.Refusef("a name has %d to %d characters, and that has %d", minLength, maxLength, n)
	}
	return nil
}

// checkDirection refuses a right-to-left name whose own order would be unclear (RFC 5893).
func checkDirection(name string) error {
	if bidirule.DirectionString(name) == bidi.RightToLeft && !bidirule.ValidString(name) {
		return domain.Refusal("a right-to-left name must start with a letter, end with a letter or digit, and use one kind of digits")
	}
	return nil
}

// WithoutAccents drops the marks that combine with letters.
func WithoutAccents(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(name))
}
