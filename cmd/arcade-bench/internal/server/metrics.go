package server

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

// Vitals are what the arcade says of itself at /metrics.
type Vitals struct {
	// Heap leaves out the ballast.
	Resident, Heap                                 int64
	Goroutines, Descriptors, Sessions, Collections int64
}

// Vitals asks the arcade how it is.
func (s *Server) Vitals(ctx context.Context) (Vitals, error) {
	page, err := s.get(ctx, "/metrics", 0)
	if err != nil {
		return Vitals{}, err
	}
	return parseVitals(string(page))
}

func parseVitals(page string) (v Vitals, err error) {
	for name, field := range map[string]*int64{
		"process_resident_memory_bytes": &v.Resident,
		"go_memstats_heap_alloc_bytes":  &v.Heap,
		"go_goroutines":                 &v.Goroutines,
		"process_open_fds":              &v.Descriptors,
		"arcade_sessions":               &v.Sessions,
		"go_gc_duration_seconds_count":  &v.Collections,
	} {
		if *field, err = metric(page, name); err != nil {
			return Vitals{}, err
		}
	}
	ballast, _ := metric(page, "arcade_ballast_bytes") // An older arcade has none.
	v.Heap -= ballast
	return v, nil
}

func metric(page, name string) (int64, error) {
	_, rest, _ := strings.Cut(page, "\n"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, fmt.Errorf("/metrics has no value for %s", name)
	}
	return int64(value), nil
}

// CollectGarbage has the arcade free what it no longer uses, so that its heap shows what it holds.
func (s *Server) CollectGarbage(ctx context.Context) error {
	_, err := s.get(ctx, "/debug/pprof/heap?gc=1", 0)
	return err
}

// SaveCPUProfile profiles the arcade for the whole seconds of a span, or for one.
func (s *Server) SaveCPUProfile(ctx context.Context, file string, span time.Duration) error {
	return s.save(ctx, file, fmt.Sprintf("/debug/pprof/profile?seconds=%d", max(1, span/time.Second)), span)
}

// SaveHeapProfile saves what the arcade holds after a garbage collection.
func (s *Server) SaveHeapProfile(ctx context.Context, file string) error {
	return s.save(ctx, file, "/debug/pprof/heap?gc=1", 0)
}

func (s *Server) save(ctx context.Context, file, path string, takes time.Duration) error {
	profile, err := s.get(ctx, path, takes)
	if err != nil {
		return err
	}
	return os.WriteFile(file, profile, 0o644)
}

func (s *Server) get(ctx context.Context, path string, takes time.Duration) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+s.metrics+path, nil)
	if err != nil {
		return nil, err
	}
	// A kept connection would count among the server's goroutines and descriptors.
	client := http.Client{Timeout: takes + 30*time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // It is only read.
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", path, response.Status)
	}
	return io.ReadAll(response.Body)
}
