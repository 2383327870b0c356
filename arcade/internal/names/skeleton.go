package names

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"go.mau.fi/util/confusable"
	"golang.org/x/text/unicode/norm"
)

// SkeletonVersion changes whenever Skeleton's results may, so that stored ones
// can be made again. Its number stands for the method and the confusables
// data, and a test fails if they change without it.
const SkeletonVersion = "1/" + unicode.Version + "/" + norm.Version

// Skeleton is the same for names that look alike by UTS 39, such as "PauI" and
// "Paul", and also ignores case and width. It is for comparing, not for showing.
//
// Since I looks like l and is the capital of i, "Ian" and "lan" are one name,
// and so are "Mia" and "Mla". No other letters from a to z are merged, or
// Greek Ν and ν would make n and v one. So Greek Β, Γ, Ν and Υ and a few rare
// letters have a skeleton for each case: compare names by Key as well.
func Skeleton(name string) string {
	return markedMerges.Replace(caseMerges().apply(shape(strings.TrimSpace(Printable(name)))))
}

// markedMerges joins the cases of İ, Б, η and ð, whose shapes carry a mark.
var markedMerges = strings.NewReplacer("l\u0307", "l", "b\u0304", "6", "n\u0329", "h", "∂\u0335", "d\u0335")

// shape is the skeleton of UTS 39, which tells capitals from small letters.
func shape(text string) string { return confusable.Skeleton(norm.NFKD.String(text)) }

// merges says which shapes stand in for others.
type merges map[rune]string

// caseMerges gives each letter's cases one shape. Folding case first would hide
// that I looks like l, and folding it last would part Cyrillic Н from н.
var caseMerges = sync.OnceValue(func() merges {
	// ß and Cyrillic Г share their shapes with Greek β and Γ, and come first.
	m := merges{'i': "l", 'ß': "ss", 'Γ': "r"}
	for capital := 'A'; capital <= 'Z'; capital++ {
		m[capital] = shape(Key(string(capital)))
	}
	for _, letters := range unicode.CaseRanges {
		for r := rune(letters.Lo); r <= rune(letters.Hi); r++ {
			m.join(shape(string(r)), shape(Key(string(r))))
		}
	}
	return m
})

// join lets one of two shapes stand in for the other, if the other is a single
// character outside ASCII.
func (m merges) join(a, b string) {
	a, b = m.apply(a), m.apply(b)
	for _, pair := range [][2]string{{max(a, b), min(a, b)}, {min(a, b), max(a, b)}} {
		from, to := pair[0], pair[1]
		if r, size := utf8.DecodeRuneInString(from); size == len(from) && r > unicode.MaxASCII && !strings.Contains(to, from) {
			m[r] = to
			return
		}
	}
}

func (m merges) apply(shapes string) string {
	var merged strings.Builder
	for _, r := range shapes {
		if other, ok := m[r]; ok {
			merged.WriteString(m.apply(other))
		} else {
			merged.WriteRune(r)
		}
	}
	return norm.NFD.String(merged.String())
}
