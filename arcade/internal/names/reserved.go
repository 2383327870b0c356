package names

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/arcade/arcade/internal/domain"
)

// reserved names would pass for whoever runs the arcade, or for the words that
// screens put in a name's place.
var reserved = strings.Fields(`
	admin admins administrator arcade moderator official operator root server
	staff support sysadmin sysop system you opponent somebody`)

// checkReserved also refuses variants.
func checkReserved(name string) error {
	switch skeleton := Skeleton(name); {
	case strings.HasPrefix(skeleton, Skeleton(guestPrefix)):
		return domain.Refusef("names that start with %q are kept for guests", guestPrefix)
	case strings.HasPrefix(skeleton, Skeleton(botPrefix)):
		return domain.Refusef("names that start with %q are kept for the arcade's bots", botPrefix)
	}
	own := stems(name)
	for _, word := range reserved {
		if slices.Contains(own, Skeleton(word)) {
			return domain.Refusef("%q and names that look like it are reserved: choose another", word)
		}
	}
	return nil
}

// Variants reports whether two names look alike but for accents, - and _, and a
// number at either end. It is for names that are forbidden, not merely taken.
func Variants(one, other string) bool {
	others := stems(other)
	return slices.ContainsFunc(stems(one), func(stem string) bool { return slices.Contains(others, stem) })
}

// stems has a name with its numbers and without, since a digit may stand for a letter.
func stems(name string) (stems []string) {
	bare := withoutSeparators(withoutAccents(name))
	for _, stem := range []string{
		bare, strings.TrimRightFunc(bare, unicode.IsDigit), strings.TrimLeftFunc(bare, unicode.IsDigit), strings.TrimFunc(bare, unicode.IsDigit),
	} {
		if stem != "" {
			// The stroke of ø is an accent only in a skeleton.
			stems = append(stems, Key(stem), withoutAccents(Skeleton(stem)))
		}
	}
	return stems
}

// withoutAccents leaves the vowel signs of Indian and other scripts, which make another word.
func withoutAccents(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Inherited, r) && !strings.ContainsRune(kanaVoicing, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

const kanaVoicing = "\u3099\u309A"
