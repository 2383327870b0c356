package e2e_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"example.com/arcade/arcade/internal/arcadetest"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/store/storetest"
)

// BenchmarkMillionPlayers starts the real binary on a database of them. Filling it takes minutes.
func BenchmarkMillionPlayers(b *testing.B) {
	dir := arcadetest.DataDir(b)
	records, err := store.OpenSQLite(b.Context(), filepath.Join(dir, "arcade.db"))
	noError(b, err)
	storetest.Fill(b, records, 1_000_000, 1)
	noError(b, records.Close())
	binaryPath(b)

	var playable, ranked time.Duration
	var peak uint64
	for b.Loop() {
		began := time.Now()
		server := spawn(b, dir)
		player := server.Connect(b, arcadetest.NewKey(b))
		player.Screen("snake").WaitFor("Snake")
		playable = max(playable, time.Since(began))
		player.Lines("top snake").WaitFor("player")
		ranked = max(ranked, time.Since(began))

		process, err := procfs.NewProc(server.Pid)
		noError(b, err)
		status, err := process.NewStatus()
		noError(b, err)
		peak = max(peak, status.VmHWM)
		server.Stop()
	}
	b.ReportMetric(playable.Seconds(), "s-to-play")
	b.ReportMetric(ranked.Seconds(), "s-to-boards")
	b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
}
