package names

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/arcade/arcade/internal/domain"
)

// Blocklist is the words that a host keeps out of names. Its zero value
// blocks nothing.
type Blocklist struct {
	words []blockedWord
}

type blockedWord struct {
	letters []rune
	// whole blocks the word only where it stands alone.
	whole bool
}

// ReadBlocklist reads words that line ends, tabs, commas or semicolons separate. A #
// starts a comment, and = before a word blocks it only as a whole word. UTF-16
// with a byte-order mark will do, as Windows saves it.
//
// The error names each line with a word that can block nothing. The list holds
// all the other words even then.
func ReadBlocklist(text string) (Blocklist, error) {
	text, _, err := transform.String(encoding.BOMOverride(transform.Nop), text)
	faults := []error{err}
	var list Blocklist
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if err := list.addLine(line); err != nil {
			faults = append(faults, fmt.Errorf("line %d %w", i+1, err))
		}
	}
	return list, errors.Join(faults...)
}

// wordEnds keeps Key from turning these into spaces, which join the words of a phrase.
var wordEnds = strings.NewReplacer("\t", ",", "\v", ",", "\f", ",", "\u0085", ",", "\u2028", ",", "\u2029", ",")

func (b *Blocklist) addLine(line string) (fault error) {
	words, _, _ := strings.Cut(Key(wordEnds.Replace(line)), "#")
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return strings.ContainsRune(",;、،", r) }) {
		word, whole := strings.CutPrefix(withoutSeparators(word), "=")
		if word == "" {
			continue
		}
		b.words = append(b.words, blockedWord{[]rune(word), whole})
		if checkCharacters(word) != nil {
			fault = fmt.Errorf("has %s, which no name can hold", Quote(word))
		}
	}
	if fault != nil && !utf8.ValidString(line) {
		return errors.New("is not UTF-8 text: save the file as UTF-8")
	}
	return fault
}

// Check refuses a name that holds a listed word, whatever its case or width,
// however - and _ break it up, and with digits or look-alikes for its letters.
func (b Blocklist) Check(name string) error {
	if len(b.words) == 0 {
		return nil
	}
	parted := partAtCapitals(name)
	for _, reading := range []string{name, parted, asLatin(parted)} {
		letters := []rune(Key(reading))
		if slices.ContainsFunc(b.words, func(word blockedWord) bool { return word.isIn(letters) }) {
			return domain.Refusal("that name holds a word that this arcade does not allow")
		}
	}
	return nil
}

func (w blockedWord) isIn(name []rune) bool {
	letterAt := func(i int) bool { return i >= 0 && i < len(name) && unicode.In(name[i], unicode.L, unicode.M) }
	for start := range name {
		if length, found := w.begins(name[start:]); found && (!w.whole || !letterAt(start-1) && !letterAt(start+length)) {
			return true
		}
	}
	return false
}

// begins reports whether a name begins with the word, and how much of the name that takes.
func (w blockedWord) begins(name []rune) (length int, found bool) {
	rest := w.letters
	for i, r := range name {
		switch {
		case i > 0 && isSeparator(r):
		case r != rest[0] && (r < '0' || r > '9' || !strings.ContainsRune(digitReadings[r-'0'], rest[0])):
			return 0, false
		case len(rest) == 1:
			return i + 1, true
		default:
			rest = rest[1:]
		}
	}
	return 0, false
}

// digitReadings are the letters that each digit is written for.
var digitReadings = [10]string{"o", "il", "z", "e", "a", "s", "bg", "t", "b", "g"}

// partAtCapitals makes "BigWord" two words.
func partAtCapitals(name string) string {
	var parted strings.Builder
	var last rune
	for _, r := range name {
		if unicode.IsLower(last) && unicode.IsUpper(r) {
			parted.WriteByte('-')
		}
		parted.WriteRune(r)
		last = r
	}
	return parted.String()
}

// asLatin replaces letters with the Latin ones that they look like. Skeleton
// would go too far inside a word: it finds "anal" in "Anais".
func asLatin(name string) string {
	var latin strings.Builder
	for _, r := range name {
		switch look := shape(string(r)); {
		case look == "l" && r != 'l':
			latin.WriteByte('1') // which reads as i or l
		case r > unicode.MaxASCII:
			latin.WriteString(look)
		default:
			latin.WriteRune(r)
		}
	}
	return latin.String()
}

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == ' ' }

func withoutSeparators(text string) string {
	return strings.Join(strings.FieldsFunc(text, isSeparator), "")
}
