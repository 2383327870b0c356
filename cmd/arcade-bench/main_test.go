package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/server"
)

// The benchmark starts its baselines by running itself, which here is the test binary.
func TestMain(m *testing.M) {
	if slices.Contains(os.Args, "--baseline") {
		main()
	}
	m.Run()
}

func TestATinyRunMeasuresAProcess(t *testing.T) {
	if err := server.Supported(); err != nil {
		t.Skip(err)
	}
	var out, problems strings.Builder
	if status := run([]string{"--tiny", "--rows", "floor", "--players", "floor=3"}, &out, &problems); status != 0 {
		t.Fatalf("exit status %d: %s", status, &problems)
	}
	someCPU := regexp.MustCompile(`\| floor \| 3 \| [0.]*[1-9]`)
	if !someCPU.MatchString(out.String()) || !strings.Contains(out.String(), "| not run |") {
		t.Errorf("got:\n%s", &out)
	}
}

func TestATinyLagRunPlaysAtEveryDistance(t *testing.T) {
	if err := server.Supported(); err != nil {
		t.Skip(err)
	}
	var out, problems strings.Builder
	if status := run([]string{"--lag", "--tiny"}, &out, &problems); status != 0 {
		t.Fatalf("exit status %d: %s", status, &problems)
	}
	const distance = `(?m)^\| (0|80|160|200|300) ms \| `
	for pattern, want := range map[string]int{
		distance + `(starting|top) \| .+ \| [\d.]+% \| [1-9] \|`: 10,
		distance + `[\d.]+ \| \d+ \|`:                            5,
		`\| Hands of 24 \| 2 \| [\d.]+% \|`:                      1,
		`\| Rounds of Snake \| \d+ \|`:                           1,
		`\| (met|missed) \|`:                                     4,
	} {
		if got := len(regexp.MustCompile(pattern).FindAllString(out.String(), -1)); got != want {
			t.Errorf("%d lines match %s, want %d, in:\n%s", got, pattern, want, &out)
		}
	}
}

func TestBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"--rows stock,pong":      `no row "pong"`,
		"--players pong=3":       `no row "pong"`,
		"--players arena=0":      "--players arena must be from 1 to 10000, not 0",
		"--players arena=10001":  "not 10001",
		"--rounds 0":             "--rounds must be",
		"--window 1h":            "--window must be",
		"--soak 3h":              "--soak must be",
		"--soak=-1s":             "--soak must be",
		"--soak-pests 51":        "--soak-pests must be",
		"--lag --soak 1m":        "--lag cannot be used with",
		"--lag --rows idle":      "--lag cannot be used with",
		"--arcade no-such-thing": "no-such-thing",
	} {
		var out, problems strings.Builder
		if status := run(strings.Fields(args), &out, &problems); status != 2 || !strings.Contains(problems.String(), want) {
			t.Errorf("%s: status %d and %q, want 2 and %q", args, status, &problems, want)
		}
	}
}

func TestFlagsOverrideTinyDefaults(t *testing.T) {
	f, err := parseFlags([]string{"--tiny", "--window", "3s", "--rows", "Arena, stock", "--players", "ARENA=40"})
	if err != nil {
		t.Fatal(err)
	}
	if f.Rounds != 1 || f.Window != 3*time.Second {
		t.Errorf("%d rounds of %v, want 1 of 3s", f.Rounds, f.Window)
	}
	rows := f.workloads()
	if len(rows) != 2 || rows[0].Name != "stock" || rows[0].Players != 8 || rows[1].Name != "arena" || rows[1].Players != 40 {
		t.Errorf("got %+v", rows)
	}
}
