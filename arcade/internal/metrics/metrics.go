// Package metrics counts what a host wants to graph. Labels are the arcade's
// own words; nothing that a client sends becomes one.
package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"example.com/arcade/arcade/internal/memory"
)

// lateTick is how far behind its deadline a tick starts to be felt.
const lateTick = 25 * time.Millisecond

// refusalReasons are shown at zero from the start, or an alert would miss the first of each.
var refusalReasons = []string{
	"accept_failed", "address_connections", "address_sessions", "admin", "bad_message", "banned", "command_length", "connect_rate",
	"connection_sessions", "dead_peer", "flood", "forwarding", "handshake", "idle", "invitation", "max_sessions", "memory", "no_key", "no_session", "not_member",
	"origin", "proxy_header", "run_rate", "stalled", "subsystem", "unauthenticated", "web_busy",
}

// Metrics are one arcade's counters.
type Metrics struct {
	Registry *prometheus.Registry
	Sessions prometheus.Gauge

	runs         *prometheus.CounterVec
	refusals     *prometheus.CounterVec
	lateTicks    prometheus.Counter
	saveSeconds  prometheus.Histogram
	saveFailures prometheus.Counter
}

// New returns counters at zero, in a registry of their own.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	m := &Metrics{
		Registry: registry,
		Sessions: with.NewGauge(prometheus.GaugeOpts{
			Name: "arcade_sessions", Help: "Sessions that are open now.",
		}),
		runs: with.NewCounterVec(prometheus.CounterOpts{
			Name: "arcade_runs_total", Help: "Runs that have ended.",
		}, []string{"game", "mode"}),
		refusals: with.NewCounterVec(prometheus.CounterOpts{
			Name: "arcade_refusals_total", Help: "Connections, sessions and requests that were turned away or dropped.",
		}, []string{"reason"}),
		lateTicks: with.NewCounter(prometheus.CounterOpts{
			Name: "arcade_late_ticks_total", Help: "Game ticks that came more than 25 ms late.",
		}),
		saveSeconds: with.NewHistogram(prometheus.HistogramOpts{
			Name: "arcade_save_seconds", Help: "Time taken to store a run.",
			Buckets: prometheus.ExponentialBuckets(0.001, 4, 7),
		}),
		saveFailures: with.NewCounter(prometheus.CounterOpts{
			Name: "arcade_save_failures_total", Help: "Runs that could not be stored.",
		}),
	}
	with.NewGauge(prometheus.GaugeOpts{
		Name: "arcade_ballast_bytes", Help: "The part of Go's heap and memory limit that is not real memory.",
	}).Set(float64(memory.Ballast()))
	for _, reason := range refusalReasons {
		m.refusals.WithLabelValues(reason)
	}
	return m
}

// Offered shows a mode's count of runs at zero, before the first has ended.
func (m *Metrics) Offered(game, mode string) { m.runs.WithLabelValues(game, mode) }

// Ran counts a finished run.
func (m *Metrics) Ran(game, mode string) { m.runs.WithLabelValues(game, mode).Inc() }

// Refused counts a refusal.
func (m *Metrics) Refused(reason string) { m.refusals.WithLabelValues(reason).Inc() }

// Ticked notes how long after its deadline a tick came.
func (m *Metrics) Ticked(late time.Duration) {
	if late > lateTick {
		m.lateTicks.Inc()
	}
}

// Saved notes an attempt to store a run.
func (m *Metrics) Saved(took time.Duration, err error) {
	m.saveSeconds.Observe(took.Seconds())
	if err != nil {
		m.saveFailures.Inc()
	}
}
