package web

import (
	"fmt"
	"io"
	"net/http"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const (
	defaultProfileSeconds = 30
	maxProfileSeconds     = 300
)

// Private serves /metrics and /debug/pprof, which are for the host alone.
//
// It does without net/http/pprof: to import that is to publish the profiles on
// http.DefaultServeMux, in every program that embeds the arcade.
func Private(metrics prometheus.Gatherer) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /debug/pprof/{$}", listProfiles)
	mux.HandleFunc("GET /debug/pprof/{name}", writeProfile)
	mux.Handle("GET /debug/pprof/profile", record(pprof.StartCPUProfile, pprof.StopCPUProfile))
	mux.Handle("GET /debug/pprof/trace", record(trace.Start, trace.Stop))
	return guarded(mux)
}

func listProfiles(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprintln(w, "/debug/pprof/profile?seconds=N\n/debug/pprof/trace?seconds=N")
	for _, profile := range pprof.Profiles() {
		fmt.Fprintln(w, "/debug/pprof/"+profile.Name())
	}
}

// writeProfile takes net/http/pprof's gc=1 and debug=N.
func writeProfile(w http.ResponseWriter, r *http.Request) {
	profile := pprof.Lookup(r.PathValue("name"))
	if profile == nil {
		http.Error(w, "there is no such profile: see /debug/pprof/", http.StatusNotFound)
		return
	}
	if r.FormValue("gc") == "1" {
		runtime.GC()
	}
	debug, _ := strconv.Atoi(r.FormValue("debug"))
	_ = profile.WriteTo(w, debug) // fails only if the client has gone
}

// record serves a profile that is taken over a stretch of time.
func record(start func(io.Writer) error, stop func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		seconds := defaultProfileSeconds
		if given := r.FormValue("seconds"); given != "" {
			if seconds, _ = strconv.Atoi(given); seconds < 1 || seconds > maxProfileSeconds {
				http.Error(w, fmt.Sprintf("seconds must be from 1 to %d", maxProfileSeconds), http.StatusBadRequest)
				return
			}
		}
		length := time.Duration(seconds) * time.Second
		// A writer that has no deadline has none to put off.
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(length + time.Minute))
		w.Header().Set("Content-Type", "application/octet-stream")
		if err := start(w); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
			return
		}
		defer stop()
		select {
		case <-time.After(length):
		case <-r.Context().Done():
		}
	}
}
