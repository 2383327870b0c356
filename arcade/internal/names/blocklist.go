package names

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/arcade/arcade/internal/domain"
)

// Blocklist is the words that a host keeps out of names. Its zero value
// blocks nothing.
type Blocklist struct {
	words []string
}

// ParseBlocklist reads one word a line. A # starts a comment. Any line ending
// will do, and so will UTF-16 with a byte-order mark, as Windows saves it.
func ParseBlocklist(text string) Blocklist {
	if decoded, _, err := transform.String(unicode.BOMOverride(transform.Nop), text); err == nil {
		text = decoded
	}
	var list Blocklist
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if word, _, _ := strings.Cut(squeeze(line), "#"); word != "" {
			list.words = append(list.words, word)
		}
	}
	return list
}

// Check refuses a name that holds a listed word, whatever its case or width
// and however - and _ break it up.
func (b Blocklist) Check(name string) error {
	squeezed := squeeze(name)
	for _, word := range b.words {
		if strings.Contains(squeezed, word) {
			return domain.Refusal("that name holds a word that this arcade does not allow")
		}
	}
	return nil
}

func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, Key(text))
}
