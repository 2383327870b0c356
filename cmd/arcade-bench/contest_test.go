package main

import (
	"regexp"
	"strings"
	"testing"

	"example.com/arcade/cmd/arcade-bench/internal/server"
)

func TestATinyContestTimesScoresInBothGames(t *testing.T) {
	if err := server.Supported(); err != nil {
		t.Skip(err)
	}
	var out, problems strings.Builder
	if status := run([]string{"--contest", "--tiny", "--window", "4s"}, &out, &problems); status != 0 {
		t.Fatalf("exit status %d: %s", status, &problems)
	}
	if rows := regexp.MustCompile(`(?m)^\| (24|2048), .+ \| 10 \| [1-9]\d* \| .+ \| (met|missed) \|$`).FindAllString(out.String(), -1); len(rows) != 2 {
		t.Errorf("want two rows in:\n%s", &out)
	}
}
