package names

import (
	"slices"
	"strings"
	"unicode"

	"example.com/arcade/arcade/internal/domain"
)

// Real spelling needs this many: Burmese puts five marks on one letter, and
// Tibetan stacks three.
const (
	maxMarks   = 5
	maxStacked = 3
)

// checkMarks lets accents and vowel signs sit on letters, but not pile up into
// the rows above and below.
func checkMarks(name string) error {
	var base rune
	var marks []rune
	stacked := 0
	for _, r := range name {
		if !unicode.IsMark(r) {
			base, marks, stacked = r, marks[:0], 0
			continue
		}
		if !unicode.IsLetter(base) || !suits(r, base) {
			return domain.Refusef("the mark %U must follow a letter of its own writing system", r)
		}
		if unicode.Is(unicode.Mn, r) {
			stacked++
		}
		if slices.Contains(marks, r) || len(marks) == maxMarks || stacked > maxStacked {
			return domain.Refusef("%s carries too many marks", describe(base))
		}
		marks = append(marks, r)
	}
	return nil
}

// suits reports whether a mark is written on a letter. Unicode gives accents
// and Arabic vowels no script of their own.
func suits(mark, letter rune) bool {
	switch {
	case !unicode.Is(unicode.Inherited, mark):
		return scriptOf(mark) == scriptOf(letter)
	case '\u0300' <= mark && mark <= '\u036F':
		return unicode.In(letter, unicode.Latin, unicode.Greek, unicode.Cyrillic)
	case '\u064B' <= mark && mark <= '\u0670':
		return unicode.In(letter, unicode.Arabic, unicode.Syriac)
	default:
		return false
	}
}

// checkScripts refuses mixtures, in which a Cyrillic а can pass for a Latin a.
// It allows those of the "highly restrictive" level of UTS 39.
func checkScripts(name string) error {
	var seen []string
	for _, r := range name {
		if r == '-' || r == '_' || '0' <= r && r <= '9' || unicode.IsMark(r) || isApostropheIn(name, r) {
			continue
		}
		script := scriptOf(r)
		if script == "Common" {
			return domain.Refusef("a name cannot hold %s: it belongs to no writing system", describe(r))
		}
		for _, earlier := range seen {
			if !writtenTogether(earlier, script) {
				mixture := strings.ReplaceAll(earlier+" and "+script, "_", " ")
				return domain.Refusef("a name keeps to one writing system, and that mixes %s", mixture)
			}
		}
		seen = append(seen, script)
	}
	return nil
}

// isApostropheIn reports the apostrophes that are letters in Ukrainian, Uzbek,
// Hawaiian or Bodo. Unicode gives them no script of their own.
func isApostropheIn(name string, r rune) bool {
	return (r == 'ʼ' || r == 'ʻ') && strings.ContainsFunc(name, func(letter rune) bool {
		return unicode.In(letter, unicode.Latin, unicode.Cyrillic, unicode.Devanagari, unicode.Bengali, unicode.Thai)
	})
}

func scriptOf(r rune) string {
	switch r {
	case 'ー':
		return "Katakana"
	case '〆':
		return "Han"
	}
	for name, script := range unicode.Scripts {
		if unicode.Is(script, r) {
			return name
		}
	}
	return "Common"
}

func writtenTogether(a, b string) bool {
	within := func(system ...string) bool { return slices.Contains(system, a) && slices.Contains(system, b) }
	return a == b || within("Latin", "Han", "Hiragana", "Katakana") || within("Latin", "Han", "Hangul") || within("Latin", "Han", "Bopomofo")
}
