package term_test

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"example.com/arcade/arcade/internal/term"
)

func decode(gap time.Duration, packets ...string) (keys []term.Key) {
	var decoder term.Decoder
	now := time.Unix(0, 0)
	for _, packet := range packets {
		now = now.Add(gap)
		decoder.Feed([]byte(packet), now, func(key term.Key) { keys = append(keys, key) })
	}
	decoder.Feed(nil, now.Add(time.Minute), func(key term.Key) { keys = append(keys, key) })
	return keys
}

func codes(all ...term.Code) (keys []term.Key) {
	for _, code := range all {
		keys = append(keys, term.Key{Code: code})
	}
	return keys
}

func chars(text string) (keys []term.Key) {
	for _, r := range text {
		keys = append(keys, term.Key{Code: term.Char, Rune: r})
	}
	return keys
}

func TestKeysAsTerminalsSendThem(t *testing.T) {
	for name, test := range map[string]struct {
		packets []string
		want    []term.Key
	}{
		"both kinds of arrow":     {[]string{"\x1b[A\x1bOB\x1b[1;5C\x1b[D"}, codes(term.Up, term.Down, term.Right, term.Left)},
		"every kind of Enter":     {[]string{"\r", "\n", "\n\r\x00\x1bOM"}, codes(term.Enter, term.Enter, term.Enter, term.Enter)},
		"both kinds of Backspace": {[]string{"\b\x7f"}, codes(term.Backspace, term.Backspace)},
		"a split arrow":           {[]string{"\x1b", "[", "D"}, codes(term.Left)},
		"Escape, then typing":     {[]string{"\x1b", "y"}, append(codes(term.Escape), chars("y")...)},
		"a split character":       {[]string{"\xef\xbc", "\x91"}, chars("１")},
		"function keys":           {[]string{"\x1b[[A\x1bOP\x1b[15~x"}, chars("x")},
		"a BOM and broken bytes":  {[]string{"\ufeff\xff\xc3a\u202e\u009b"}, chars("\ufffd\ufffda")},
		"Ctrl-C in a sequence":    {[]string{"\x1b[12\x03"}, codes(term.CtrlC)},
		"a paste":                 {[]string{"\x1b[200~1+2\r\n", "q\x1b[201~"}, []term.Key{{Code: term.Paste, Text: "1+2 q"}}},
		"Ctrl-C in an open paste": {[]string{"\x1b[200~\x03"}, codes(term.CtrlC)},
	} {
		if got := decode(100*time.Millisecond, test.packets...); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestWhatComesLongAfterAnEscapeIsTyping(t *testing.T) {
	if got, want := decode(time.Minute, "\x1b", "[1"), append(codes(term.Escape), chars("[1")...); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAHugePasteIsCutJustPastTheLimit(t *testing.T) {
	keys := decode(0, "\x1b[200~", strings.Repeat("y", 1<<20), "\x1b[201~")
	if len(keys) != 1 || len(keys[0].Text) != term.MaxLine+1 {
		t.Errorf("a megabyte became %d keys", len(keys))
	}
}

func TestShortcutsIgnoreCaseAndWidth(t *testing.T) {
	for typed, want := range map[rune]rune{'Q': 'q', 'Ｗ': 'w', '３': '3', '۵': '5', '𝟡': '9', 'Ц': 'w', 'і': 's', 'δ': 'd', 'é': 'é', '？': '?', '\u3000': ' '} {
		if got := (term.Key{Code: term.Char, Rune: typed}).Letter(); got != want {
			t.Errorf("%q is %q, want %q", typed, got, want)
		}
	}
}

func TestWindowsAreClamped(t *testing.T) {
	if zero, huge := term.NewSize(0, 0), term.NewSize(1<<30, 1<<30); zero != (term.Size{Width: 80, Height: 24}) || huge != (term.Size{Width: 512, Height: 256}) {
		t.Errorf("got %v and %v", zero, huge)
	}
}

func FuzzDecoder(f *testing.F) {
	f.Add("a\x1b[A\x1b[200~é\r\n\x1b[201~\xe6\xbc\xa2", 4)
	f.Fuzz(func(t *testing.T, input string, cut int) {
		cut = int(uint(cut) % uint(len(input)+1))
		// Only Escape and Alt may depend on the cut: Escape and then a key is not Alt and that key.
		before, after := input[:cut], input[cut:]
		whole, split := decode(0, input), decode(0, before, after)
		escapeThenKey := strings.HasSuffix(before, "\x1b") && after != "" && !strings.ContainsAny(after[:1], "[O]PX^_")
		escapeTwice := strings.HasSuffix(before, "\x1b\x1b")
		if !escapeThenKey && !escapeTwice && !looksTyped(before, after) && !slices.Equal(whole, split) {
			t.Errorf("whole it is %v, and cut at %d it is %v", whole, cut, split)
		}
		for _, key := range whole {
			if key.Code == term.Char && unicode.In(key.Rune, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) || strings.ContainsFunc(key.Text, unicode.IsControl) {
				t.Errorf("%v is not printable", key)
			}
		}
	})
}
