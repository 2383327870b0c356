package e2e_test

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// onBotsBoard plays some lines with a wait before each, quits, and reports where the run went.
func (v *venue) onBotsBoard(command string, waits []time.Duration, line func(i int, hand func() string) string) bool {
	v.Helper()
	game := v.Connect(nil).Lines(command + " --plain")
	for i, wait := range waits {
		text := line(i, func() string { return answerAloud(game) })
		v.Pass(wait)
		game.Send(text)
	}
	v.Pass(0)
	game.EndInput()
	game.Wait()
	said := game.Stdout.String()
	if strings.Contains(said, "Unranked") || !strings.Contains(said, "Game over") {
		v.Fatalf("%s did not end with a rank:\n%s", command, said)
	}
	return strings.Contains(said, "On the bots' board")
}

func TestShortRunsOf24GiveASolverAwayButNoPerson(t *testing.T) {
	const second = time.Second
	for name, c := range map[string]struct {
		waits   []time.Duration
		program bool
	}{
		"four at once":       {make([]time.Duration, 4), true},
		"a wait, then eight": {slices.Concat([]time.Duration{10 * second}, make([]time.Duration, 7)), true},
		"a quick person":     {[]time.Duration{2 * second, second * 7 / 10, 3 * second, second * 9 / 10}, false},
	} {
		atVenue(t, func(v *venue) {
			if got := v.onBotsBoard("24", c.waits, func(_ int, hand func() string) string { return hand() }); got != c.program {
				v.Errorf("%s: on the bots' board is %v", name, got)
			}
		})
	}
}

func TestShortRunsOfGuessGiveASolverAwayButNoPerson(t *testing.T) {
	const second = time.Second
	for name, c := range map[string]struct {
		waits   []time.Duration
		program bool
	}{
		"three at once":            {[]time.Duration{0, 0, 0}, true},
		"a wait, then three":       {[]time.Duration{4 * second, 0, 0}, true},
		"a pasted opening":         {[]time.Duration{0, 0, 6 * second}, false},
		"a stall before the last":  {[]time.Duration{second, 0, 9 * second, 0}, false},
		"a stall in the beginning": {[]time.Duration{8 * second, 0, 0, 5 * second}, false},
	} {
		for _, command := range []string{"guess --mode classic", "guess --mode marathon"} {
			atVenue(t, func(v *venue) {
				secret := overIn(v.Connect(nil).Run(command+" --json", "0123\nquit\n").Stdout).Text("secret")
				v.RepeatSeeds() // the next run has the same secret
				lines := slices.Concat([]string{"0123", "0456", "0789"}[:len(c.waits)-1], []string{secret})
				if got := v.onBotsBoard(command, c.waits, func(i int, _ func() string) string { return lines[i] }); got != c.program {
					v.Errorf("%s, %s: on the bots' board is %v", command, name, got)
				}
			})
		}
	}
}
