package e2e_test

import (
	"strings"
	"testing"
)

// inPersian writes a text's digits as a Persian keyboard does.
func inPersian(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return '۰' + r - '0'
		}
		return r
	}, text)
}

// sameInPersian checks that a command works, and gives the same with those digits.
func (v *venue) sameInPersian(command string) {
	v.Helper()
	guest := v.Connect(nil)
	firstLine := func(command string) string {
		line, _, _ := strings.Cut(guest.Output(command), "\n")
		return line
	}
	if got, want := firstLine(inPersian(command)), firstLine(command); got != want {
		v.Errorf("%s gave %q, want %q", inPersian(command), got, want)
	}
}

func TestFlagsCommandsAndCodesTakeDigitsOfAnyScript(t *testing.T) {
	atVenue(t, func(v *venue) {
		ada := v.player("ada")
		run := overIn(ada.Run("24 --seed 1 --json", "(10-6)*(7-1)\nquit\n").Stdout).Text("run")
		for _, command := range []string{
			"top --limit 5", "history --limit=3 --json", "24 --seed 17 --json", "help 2048", "replay --json " + run,
			"guess --mode custom --digits 5 --tries 12 --json",
		} {
			v.sameInPersian(command)
		}
		phone := v.player("phone")
		phone.Output("link " + inPersian(v.object(ada, "link").Text("code")))
		v.has(v.object(phone, "me"), "name=ada")
	})
}
