package cli

import (
	"io"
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
		if got := split(line); !slices.Equal(got, want) {
			t.Errorf("split(%q) = %q, want %q", line, got, want)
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
		words := split(line)
		if joined := strings.Join(words, ""); letters(joined) != letters(line) || len(joined) > len(line) {
			t.Errorf("split(%q) lost or made up text: %q", line, words)
		}
		if !strings.ContainsAny(line, "\"'“‘＂\\\ufeff") && !slices.Equal(words, strings.Fields(line)) {
			t.Errorf("split(%q) = %q, with no quote to explain it", line, words)
		}
	})
}

func FuzzOfflineCommands(f *testing.F) {
	for _, seed := range []string{"check 8/(3-8/3) 3,3,8,8", "solve --json=\x1b 1", "check --\u202e -- --json", "solve a j q k -h", "\x9b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		var stdout, stderr strings.Builder
		status := Offline(split(line), &stdout, &stderr)
		if status < 0 || status > 2 || status == 2 && stderr.Len() == 0 {
			t.Errorf("%q gave status %d and %q", line, status, stderr.String())
		}
		if text := stdout.String() + stderr.String(); strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
			t.Errorf("%q printed %q", line, text)
		}
	})
}

func TestACommandHasAtMost4096Bytes(t *testing.T) {
	padded := func(size int) []string {
		return []string{"solve", "3388" + strings.Repeat(" ", size-len("solve 3388"))}
	}
	if within, past := Offline(padded(4096), io.Discard, io.Discard), Offline(padded(4097), io.Discard, io.Discard); within != 0 || past != 2 {
		t.Errorf("the statuses are %d and %d", within, past)
	}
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

func TestNoCellCanActAsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@A1": "'@A1", "＝1": "'＝1", "\t=1": "' =1", "\u200b=1": "'=1",
		"": "", "8/(3-8/3)=24": "8/(3-8/3)=24",
	} {
		if got := inert(cell); got != want {
			t.Errorf("inert(%q) = %q, want %q", cell, got, want)
		}
	}
}
