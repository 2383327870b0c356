package term

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

const (
	// LeftToRightMark is invisible. Unlike an isolate it has no partner that
	// clipping or a partly painted row could lose.
	LeftToRightMark = '\u200E'
	// No character below Hebrew's is written from right to left.
	firstRightToLeft = '\u0590'
)

// KeepOrder ends each right-to-left word with a left-to-right mark, so that the
// names and numbers after it stay in their places. The width does not change.
func KeepOrder(text string) string {
	if !strings.ContainsFunc(text, isRightToLeft) {
		return text
	}
	var kept strings.Builder
	open := false
	for _, r := range text {
		if open && r != '-' && r != '_' && !unicode.In(r, unicode.L, unicode.M, unicode.Nd) {
			if open = false; r != LeftToRightMark {
				kept.WriteRune(LeftToRightMark)
			}
		}
		open = open || isRightToLeft(r)
		kept.WriteRune(r)
	}
	if open {
		kept.WriteRune(LeftToRightMark)
	}
	return kept.String()
}

func isRightToLeft(r rune) bool {
	if r < firstRightToLeft || isDrawing(r) {
		return false
	}
	properties, _ := bidi.LookupRune(r)
	class := properties.Class()
	return class == bidi.R || class == bidi.AL || class == bidi.AN
}
