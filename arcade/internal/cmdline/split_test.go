package cmdline

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestSplit(t *testing.T) {
	for line, want := range map[string][]string{
		"":                            nil,
		" \r\n\ufeff":                 nil,
		"\ufefftop\t24\u3000--json\r": {"top", "24", "--json"},
		`check "8 / 3" 1`:             {"check", "8 / 3", "1"},
		`check '8 / 3 1`:              {"check", "8", "/", "3", "1"},
		`check “8 / 3” ‘a b’`:         {"check", "8 / 3", "a b"},
		`say it's Ada's`:              {"say", "it's", "Ada's"},
		`--room="a b" ""`:             {"--room=a b", ""},
		`8\*\(3\ \) \n \`:             {"8*(3 )", `\n`, `\`},
		"\xff a":                      {"\xff", "a"},
	} {
		if got := Split(line); !slices.Equal(got, want) {
			t.Errorf("Split(%q) = %q, want %q", line, got, want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{`check "8 / (3 - 8/3)" 3 3 8 8`, `a='b "c' \" “d`, "\ufeff\xff\x00 \\", "top  24"} {
		f.Add(seed)
	}
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r < unicode.MaxASCII && unicode.In(r, unicode.L, unicode.N) {
				return r
			}
			return -1
		}, text)
	}
	f.Fuzz(func(t *testing.T, line string) {
		words := Split(line)
		if joined := strings.Join(words, ""); letters(joined) != letters(line) || len(joined) > len(line) {
			t.Errorf("Split(%q) lost or made up text: %q", line, words)
		}
		if !strings.ContainsAny(line, "\"'“‘＂\\\ufeff") && !slices.Equal(words, strings.Fields(line)) {
			t.Errorf("Split(%q) = %q, with no quote to explain it", line, words)
		}
	})
}

func TestSuggest(t *testing.T) {
	known := []string{"24", "me", "top", "toplist", "history", "challenge"}
	for typed, want := range map[string]string{
		"tpo": "top", "toplsit": "toplist", "hist": "history", "chalenge": "challenge", "42": "24",
		"ls": "", "": "", "uname": "", strings.Repeat("top", 1000): "",
	} {
		if want != "" {
			want = "; did you mean " + want + "?"
		}
		if got := suggest(typed, known, ""); got != want {
			t.Errorf("for %.20q the suggestion is %q, want %q", typed, got, want)
		}
	}
}
