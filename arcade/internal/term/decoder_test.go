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

// looksTyped reports whether a cut makes packets that a hand sends too, so that no
// decoder could tell: Alt and a sign, Escape and then a sign, or Escape and then one
// key that could open a string. No key's own sequence, ESC [ or ESC O, is among them.
func looksTyped(before, after string) bool {
	const signs, stringOpeners = " !\"#$%&'()*+,-./", "]PX^_"
	if n := len(before); n >= 2 && before[n-2] == '\x1b' && strings.ContainsAny(before[n-1:], signs+stringOpeners) {
		return true
	}
	return strings.HasSuffix(before, "\x1b") && after != "" &&
		(strings.ContainsAny(after[:1], signs) || len(after) == 1 && strings.ContainsAny(after, stringOpeners))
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
		// The first split has every cut at once.
		splits, from := [][]string{nil}, 0
		for cut := range len(input) {
			if !looksTyped(input[:cut], input[cut:]) {
				splits[0], from = append(splits[0], input[from:cut]), cut
				splits = append(splits, []string{input[:cut], input[cut:]})
			}
		}
		splits[0] = append(splits[0], input[from:])
		for _, packets := range splits {
			if got := decode(150*time.Millisecond, packets...); !slices.Equal(got, want) {
				t.Fatalf("%q gave %v, want %v", packets, got, want)
			}
		}
	}
}

func TestEscapeOrAltAndASignEatsNoTyping(t *testing.T) {
	const typed = "(10-6)"
	check := func(gap time.Duration, want []term.Key, first ...string) {
		t.Helper()
		if got := decode(gap, append(first, strings.Split(typed, "")...)...); !slices.Equal(got, append(want, chars(typed)...)) {
			t.Errorf("%q and typing %v apart gave %v", first, gap, got)
		}
	}
	for sign := ' '; sign <= '~'; sign++ {
		check(600*time.Millisecond, nil, "\x1b"+string(sign))
		if sign != '[' && sign != 'O' {
			check(200*time.Millisecond, nil, "\x1b"+string(sign))
			check(200*time.Millisecond, append(codes(term.Escape), chars(string(sign))...), "\x1b", string(sign))
		}
	}
	check(200*time.Millisecond, append(codes(term.Escape), chars(typed)...), "\x1b", typed)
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
		"a late mouse report":         {[]string{"\x1b", "[<65;10;10M"}, escape},
		"a late Delete":               {[]string{"\x1b", "[3~"}, codes(term.Escape, term.Delete)},
		"a late paste":                {[]string{"\x1b", "[200~q\r1\x1b[201~"}, []term.Key{{Code: term.Escape}, {Code: term.Paste, Text: "q 1"}}},
		"a late keypad arrow":         {[]string{"\x1b", "OA"}, codes(term.Escape, term.Up)},
		"a late last byte":            {[]string{"\x1bO", "A", "\x1b[", "B", "\x1bO", "C\x1bOC"}, codes(term.Up, term.Down, term.Right, term.Right)},
		"late numbers":                {[]string{"\x1b[", "<65;10;10M\x1b[", "3~"}, codes(term.Delete)},
		"Alt and O, then a name":      {[]string{"\x1bO", "Ada"}, chars("Ada")},
		"Escape twice":                {[]string{"\x1b\x1b"}, codes(term.Escape, term.Escape)},
		"Escape, Alt and an arrow":    {[]string{"\x1b\x1b\x1bOA"}, codes(term.Escape, term.Up)},
		"Enter in an endless string":  {[]string{"\x1b_12\rx"}, append(codes(term.Enter), chars("x")...)},
		"private and unassigned":      {[]string{"\uf8ff\U0001FAFF"}, chars("\uf8ff\U0001FAFF")},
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
