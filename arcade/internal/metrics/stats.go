package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"example.com/arcade/arcade/internal/domain"
)

// These are of the whole arcade, so every node gives the same.
var (
	storedPlayers = prometheus.NewDesc("arcade_players", "Stored players, with keys or guests.", []string{"kind"}, nil)
	activePlayers = prometheus.NewDesc("arcade_active_players", "Those who have played in the day or the week: new, returning or guests.", []string{"period", "kind"}, nil)
	storedRuns    = prometheus.NewDesc("arcade_stored_runs", "Stored runs.", []string{"game"}, nil)
)

// Follow has each scrape read some stats. One that cannot goes without them.
func (m *Metrics) Follow(read func() (domain.Stats, error)) {
	m.Registry.MustRegister(statsCollector(read))
}

type statsCollector func() (domain.Stats, error)

func (statsCollector) Describe(to chan<- *prometheus.Desc) {
	to <- storedPlayers
	to <- activePlayers
	to <- storedRuns
}

func (read statsCollector) Collect(to chan<- prometheus.Metric) {
	stats, err := read()
	if err != nil {
		return
	}
	gauge := func(desc *prometheus.Desc, value int, labels ...string) {
		to <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value), labels...)
	}
	gauge(storedPlayers, stats.Players, "key")
	gauge(storedPlayers, stats.Guests, "guest")
	for period, active := range map[string]domain.Activity{"day": stats.Today, "week": stats.Week} {
		gauge(activePlayers, active.New, period, "new")
		gauge(activePlayers, active.Returning, period, "returning")
		gauge(activePlayers, active.Guests, period, "guest")
	}
	for game, runs := range stats.Games {
		gauge(storedRuns, runs, game)
	}
}
