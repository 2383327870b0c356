package arcade

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestScratchFallsBackAndNamesWhereItTried(t *testing.T) {
	spare := t.TempDir()
	first, second := filepath.Join(spare, "first"), filepath.Join(spare, "second")
	if scratch, err := makeScratch(first, spare); err != nil || filepath.Dir(scratch) != spare {
		t.Errorf("got %q, %v", scratch, err)
	}
	_, err := makeScratch(first, second)
	if err == nil || !strings.Contains(pathless(err).Error(), first) || !strings.Contains(err.Error(), second) {
		t.Errorf("got %v, want both directories named", err)
	}
}
