package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"example.com/arcade/cmd/arcade-bench/internal/bench"
	"example.com/arcade/cmd/arcade-bench/internal/report"
)

const maxPlayers = 10_000

type flags struct {
	Arcade   string `help:"The arcade binary to measure; by default it is built from this source tree." type:"existingfile" placeholder:"PATH"`
	Profiles string `help:"Save the arcade's CPU and heap profiles in this directory." placeholder:"DIR"`
	SSH      string `help:"An OpenSSH client of 9.5 or later. With an older one, the rows that need it are left out." default:"ssh" placeholder:"PATH"`
	Tiny     bool   `help:"Make the defaults tiny: a check that everything works, not a measurement."`

	Rows    []string       `help:"The rows to measure, out of ${rows}." placeholder:"ROW"`
	Players map[string]int `help:"Players in a row; by default ${players}." mapsep:"," placeholder:"ROW=N"`
	Rounds  int            `help:"Rounds, of which the median is shown." default:"${rounds}"`
	Ramp    time.Duration  `help:"Time over which a row's clients connect." default:"${ramp}"`
	Settle  time.Duration  `help:"Time from then until measuring starts." default:"${settle}"`
	Window  time.Duration  `help:"Time for which a row is measured in a round." default:"${window}"`

	Soak         time.Duration `help:"In place of the table, run good players beside bad clients for this long." placeholder:"20m"`
	SoakPlayers  int           `help:"Good players in a soak." default:"${good}"`
	SoakPests    int           `help:"Bad clients of each kind at a time." default:"${pests}"`
	SoakInterval time.Duration `help:"Time between a soak's lines." default:"${interval}"`

	Lag bool `help:"In place of the table, play through a delaying proxy to see what distance costs. It takes about three minutes."`

	Contest bool `help:"In place of the table, fill a contest and time its standings."`

	// With these the program is a baseline, started by another copy of itself.
	Baseline string `hidden:""`
	Port     uint16 `hidden:""`
}

var (
	fullSize = kong.Vars{"rounds": "3", "ramp": "4s", "settle": "3s", "window": "20s", "good": "300", "pests": "3", "interval": "1m"}
	tinySize = kong.Vars{"rounds": "1", "ramp": "50ms", "settle": "600ms", "window": "800ms", "good": "8", "pests": "1", "interval": "2s"}
)

func parseFlags(args []string) (flags, error) {
	f, err := parseWith(fullSize, args)
	if err == nil && f.Tiny {
		f, err = parseWith(tinySize, args)
	}
	if err != nil {
		return f, err
	}
	return f, f.check()
}

func parseWith(defaults kong.Vars, args []string) (f flags, err error) {
	var sizes []string
	for _, w := range bench.Workloads() {
		sizes = append(sizes, fmt.Sprintf("%s=%d", w.Name, w.Players))
	}
	parser, err := kong.New(&f, defaults, kong.Name("arcade-bench"),
		kong.Vars{"rows": strings.Join(rowNames(), ", "), "players": strings.Join(sizes, ", ")},
		kong.Description("Measure what a player costs the arcade, stock Wish and bare SSH. "+
			"Every server is started here, on loopback. Linux only."))
	if err != nil {
		return f, err
	}
	if _, err = parser.Parse(args); err != nil {
		return f, err
	}
	for i, row := range f.Rows {
		f.Rows[i] = rowName(row)
	}
	players := map[string]int{}
	for row, n := range f.Players {
		players[rowName(row)] = n
	}
	f.Players = players
	return f, nil
}

func rowName(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

func rowNames() (names []string) {
	for _, w := range bench.Workloads() {
		names = append(names, w.Name)
	}
	return names
}

func (f flags) check() error {
	problems := []error{
		within("--rounds", f.Rounds, 1, 25),
		within("--ramp", f.Ramp, 0, 2*time.Minute),
		within("--settle", f.Settle, 0, 2*time.Minute),
		within("--window", f.Window, 500*time.Millisecond, 5*time.Minute),
		within("--soak-players", f.SoakPlayers, 1, maxPlayers),
		within("--soak-pests", f.SoakPests, 0, 50),
		within("--soak-interval", f.SoakInterval, time.Second, 10*time.Minute),
	}
	if f.Soak != 0 {
		problems = append(problems, within("--soak", f.Soak, time.Second, 2*time.Hour))
	}
	if f.Lag && (f.Soak != 0 || f.Profiles != "" || len(f.Rows)+len(f.Players) > 0) {
		return errors.New("--lag cannot be used with --soak, --profiles, --rows or --players")
	}
	if f.Contest && (f.Lag || f.Soak != 0 || f.Profiles != "" || len(f.Rows)+len(f.Players) > 0) {
		return errors.New("--contest cannot be used with --lag, --soak, --profiles, --rows or --players")
	}
	for _, row := range slices.AppendSeq(slices.Clone(f.Rows), maps.Keys(f.Players)) {
		if !slices.Contains(rowNames(), row) {
			return fmt.Errorf("there is no row %q: choose from %s", row, strings.Join(rowNames(), ", "))
		}
	}
	for row, n := range f.Players {
		problems = append(problems, within("--players "+row, n, 1, maxPlayers))
	}
	return errors.Join(problems...)
}

func within[T int | time.Duration](flag string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("%s must be from %v to %v, not %v", flag, least, most, value)
	}
	return nil
}

func (f flags) lagSize() bench.LagSize {
	if f.Tiny {
		return bench.TinyLag()
	}
	return bench.FullLag()
}

func (f flags) entrants() int {
	if f.Tiny {
		return 10
	}
	return 500
}

// workloads are the chosen rows at their chosen sizes, in the table's order.
func (f flags) workloads() (chosen []bench.Workload) {
	for _, w := range bench.Workloads() {
		if len(f.Rows) > 0 && !slices.Contains(f.Rows, w.Name) {
			continue
		}
		if f.Tiny {
			w.Players = 8
			if w.Name == report.ArcadeFew {
				w.Players = 2
			}
		}
		w.Players = cmp.Or(f.Players[w.Name], w.Players)
		chosen = append(chosen, w)
	}
	return chosen
}
