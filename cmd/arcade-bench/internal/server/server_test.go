package server

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestServersInheritNoArcadeSettings(t *testing.T) {
	got := environment([]string{"ARCADE_DATABASE=postgres://live", "GOMAXPROCS=8", "GOGC=50"})
	if want := []string{"GOGC=50", "GOMAXPROCS=1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDivide(t *testing.T) {
	if got := divide([]int{2, 3, 7}); !slices.Equal(got.server, []int{7}) || !slices.Equal(got.clients, []int{2, 3}) {
		t.Errorf("got %#v", got)
	}
	if got := divide([]int{4}).String(); !strings.Contains(got, "SHARING") {
		t.Errorf("one core is described as %q", got)
	}
}

func TestParseVitals(t *testing.T) {
	page := "# HELP go_goroutines Number.\ngo_goroutines 12\ngo_memstats_heap_alloc_bytes_total 9\ngo_memstats_heap_alloc_bytes 2048\n" +
		"go_gc_duration_seconds_count 7\nprocess_open_fds 9\nprocess_resident_memory_bytes 2.5e+07\n"
	if _, err := parseVitals(page); err == nil || !strings.Contains(err.Error(), "arcade_sessions") {
		t.Errorf("a missing metric gave %v", err)
	}
	got, err := parseVitals(page + "arcade_sessions 3\n")
	if want := (Vitals{Resident: 25e6, Heap: 2048, Goroutines: 12, Descriptors: 9, Sessions: 3, Collections: 7}); got != want || err != nil {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if got, _ = parseVitals(page + "arcade_sessions 3\narcade_ballast_bytes 2000\n"); got.Heap != 48 {
		t.Errorf("a heap of 2048 with 2000 of ballast is taken for %d", got.Heap)
	}
}

func TestAServerThatExitsIsQuoted(t *testing.T) {
	if err := Supported(); err != nil {
		t.Skip(err)
	}
	path := filepath.Join(t.TempDir(), "arcade")
	if err := os.WriteFile(path, []byte("#!/bin/sh\necho 'the disk is full' >&2\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	s, err := Launcher{Arcade: path}.StartArcade(t.Context())
	if err == nil || !strings.Contains(err.Error(), "the disk is full") {
		t.Fatalf("got %v", err)
	}
	if _, err := os.Stat(s.dir); !os.IsNotExist(err) {
		t.Errorf("its directory is still there: %v", err)
	}
}
