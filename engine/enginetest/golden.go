package enginetest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"example.com/arcade/engine"
)

// golden pins a rules version: a recording, and how it ends.
type golden struct {
	Score     int    `json:"score"`
	Over      bool   `json:"over"`
	Recording []byte `json:"recording"`
}

func goldenPath(mode, version string) string {
	return filepath.Join("testdata", fmt.Sprintf("%s-v%s.json", mode, version))
}

func checkGolden(t *testing.T, rules engine.Rules, fresh engine.Recording) {
	t.Helper()
	current := goldenPath(fresh.Setup.Mode, fmt.Sprint(fresh.Setup.Version))
	if _, err := os.Stat(current); errors.Is(err, fs.ErrNotExist) {
		if os.Getenv("ARCADE_WRITE_GOLDEN") == "" {
			t.Fatalf("%s is missing: write it with ARCADE_WRITE_GOLDEN=1", current)
		}
		writeGolden(t, rules, fresh, current)
	}
	paths, err := filepath.Glob(goldenPath(fresh.Setup.Mode, "*"))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var want golden
		if err := json.Unmarshal(data, &want); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		got := replayStored(t, rules, want.Recording).Standing()
		if got != (engine.Standing{Score: want.Score, Over: want.Over}) {
			t.Errorf("%s now ends with %+v: a change of rules needs a new version", path, got)
		}
	}
}

func writeGolden(t *testing.T, rules engine.Rules, recording engine.Recording, path string) {
	t.Helper()
	packed, err := recording.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	end := replayStored(t, rules, packed).Standing()
	data, err := json.MarshalIndent(golden{Score: end.Score, Over: end.Over, Recording: packed}, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, append(data, '\n'), 0o600)); err != nil {
		t.Fatal(err)
	}
}
