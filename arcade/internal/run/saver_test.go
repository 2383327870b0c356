package run

import (
	"runtime"
	"testing"

	"example.com/arcade/arcade/internal/domain"
)

func TestARunThatWaitsForTheDatabaseKeepsNoSeatInMemory(t *testing.T) {
	told := 0
	seat := new(solo)
	savedLate := whileInUse(seat, func(*solo, domain.Saved) { told++ })
	runtime.GC()
	savedLate(domain.Saved{})
	runtime.KeepAlive(seat)
	runtime.GC()
	if savedLate(domain.Saved{}); told != 1 {
		t.Errorf("the seat was told %d times, want only while it was in use", told)
	}
}
