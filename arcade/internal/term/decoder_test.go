package term_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/arcade/internal/term"
)

// wellFormed makes a sequence that a terminal could send, and the key that it is, if any.
func wellFormed(r *rand.Rand) (string, []term.Key) {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	anyByte := func(from, to int) string { return string([]byte{byte(from + r.IntN(to-from+1))}) }
	numbers := strings.Repeat(fmt.Sprint(r.IntN(300), pick(";", ":")), r.IntN(6)) + fmt.Sprint(r.IntN(300))
	switch i := r.IntN(4); r.IntN(11) {
	case 0:
		return "\x1b" + pick("[", "O", "[1;5", "O1;2") + "ABCD"[i:i+1], codes([]term.Code{term.Up, term.Down, term.Right, term.Left}[i])
	case 1:
		return "\x1b[" + "1356"[i:i+1] + pick("~", ";5~", "$"), codes([]term.Code{term.Home, term.Delete, term.PageUp, term.PageDown}[i])
	case 2:
		return "\x1bO" + "urko"[i:i+1], chars("52+/"[i : i+1])
	case 3:
		return "\x1b[" + pick("<", "=", ">", "?") + numbers + pick("", "$", " ") + anyByte('@', '~'), nil
	case 4:
		return "\x1b[32;10;" + numbers + anyByte('@', '~'), nil
	case 5:
		return "\x1b[M" + anyByte(' ', 255) + anyByte(' ', 255) + anyByte(' ', 255), nil
	case 6:
		return "\x1b]" + numbers + pick(";rgb:ab/cd", ";Ü漢", "") + pick("\a", "\x1b\\"), nil
	case 7:
		return "\x1b" + pick("P", "P1$r", "P>|", "_", "^", "X") + pick("", "q y", "aÜ漢b") + "\x1b\\", nil
	case 8:
		return "\x1b" + anyByte(' ', '/') + anyByte('0', '~'), nil
	case 9:
		return "\x1b[200~é\t1\x1b[201~", []term.Key{{Code: term.Paste, Text: "é 1"}}
	}
	return pick("\x1b[I", "\x1b[O", "\x1b[[A", "\x1bOP", "\x1b[24~", "\x1b[23$", "\x1b[1;1R", "\x1b[97;5u"), nil
}

func TestASequenceSplitAnywhereIsItsKeyOrNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var input string
		var want []term.Key
		for range 3 {
			sequence, keys := wellFormed(r)
			typed := []string{"", "A", "O", "[", "q", "~", "5", "漢"}[r.IntN(8)]
			input, want = input+sequence+typed, slices.Concat(want, keys, chars(typed))
		}
		splits := [][]string{nil}
		for cut := range len(input) {
			splits[0] = append(splits[0], input[cut:cut+1])
			splits = append(splits, []string{input[:cut], input[cut:]})
		}
		for _, packets := range splits {
			if got := decode(150*time.Millisecond, packets...); !slices.Equal(got, want) {
				t.Fatalf("%q gave %v, want %v", packets, got, want)
			}
		}
	}
}

func TestEscapeAltAndBrokenBytes(t *testing.T) {
	escape := codes(term.Escape)
	for name, test := range map[string]struct {
		packets []string
		want    []term.Key
	}{
		"Escape, then a name":         {[]string{"\x1b", "Oliver"}, append(escape, chars("Oliver")...)},
		"Escape, then a bracket":      {[]string{"\x1b", "[", "A"}, append(escape, chars("[A")...)},
		"a very late arrow":           {[]string{"\x1b", "[A"}, codes(term.Escape, term.Up)},
		"Alt and a key":               {[]string{"\x1bb\x1bц\x1b\r\x1b\x7f1"}, chars("1")},
		"Alt and an arrow":            {[]string{"\x1b\x1b[D"}, codes(term.Left)},
		"Alt and a sequence's start":  {[]string{"\x1bP", "a\x1b.", "b\x1bO", "c\x1b]", "d"}, chars("abcd")},
		"Ctrl-C in an endless string": {[]string{"\x1b]0;abc\x03x"}, append(codes(term.CtrlC), chars("x")...)},
		"Latin-1":                     {[]string{")\xf7(\xd7", "(\x9b1"}, chars(")\ufffd(\ufffd(\ufffd1")},
		"Latin-1 in a paste":          {[]string{"\x1b[200~1\xd7\x1b[201~"}, []term.Key{{Code: term.Paste, Text: "1\ufffd"}}},
	} {
		if got := decode(500*time.Millisecond, test.packets...); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
