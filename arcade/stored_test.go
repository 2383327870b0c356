package arcade

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/arcade/internal/store/pgtest"
)

func TestCommandsWarnWhenTheyReadAStandby(t *testing.T) {
	primary, elsewhere := pgtest.Start(t), pgtest.Start(t)
	url := primary.NewDatabase(t)
	records, err := store.OpenPostgres(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	if err := records.Close(); err != nil {
		t.Fatal(err)
	}
	url = strings.Replace(url, primary.Address(), primary.Standby(t).Address()+","+primary.Address(), 1)
	commands := map[string]func(Data) error{
		"backup": func(d Data) error { return Backup(t.Context(), d, filepath.Join(t.TempDir(), "backup"), false) },
		"verify": func(d Data) error { return Verify(t.Context(), d) },
		"copy":   func(d Data) error { return Copy(t.Context(), d, elsewhere.NewDatabase(t)) },
	}
	warns := func(want bool) {
		t.Helper()
		for name, command := range commands {
			var report strings.Builder
			err := command(Data{Dir: t.TempDir(), Database: url, Report: &report})
			if err != nil || strings.Contains(report.String(), "WARNING: reading from a standby") != want {
				t.Errorf("%s: got %q, %v; want a warning: %v", name, &report, err, want)
			}
		}
	}
	warns(false)
	primary.Stop(t)
	warns(true)
}
