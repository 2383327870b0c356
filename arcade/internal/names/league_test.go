package names

import (
	"strings"
	"testing"
)

func TestLeagueNames(t *testing.T) {
	blocked, err := ReadBlocklist("rude")
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"\uFEFF  Class\t ５Ｂ \r\n": "Class 5B", "R&D, floor 2": "R&D, floor 2", "五年\u3000二組": "五年 二組", "a\u202Eb": "ab", "e\u0301": "é",
	} {
		if name, err := CleanLeague(typed, blocked); name != want || err != nil {
			t.Errorf("%q gave %q, %v; want %q", typed, name, err, want)
		}
	}
	for typed, want := range map[string]string{
		" ": "a letter", "!?": "a letter", "a\x1b[2J": "plain text", "\xff": "plain text", strings.Repeat("山", 41): "at most 40",
		"the R.U.D.E club": "does not allow", "so ｒｕｄ３": "does not allow",
	} {
		if _, err := CleanLeague(typed, blocked); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want %q", typed, err, want)
		}
	}
}
