package memory

import (
	"runtime"
	"runtime/debug"
	"testing"
)

func TestSessionsCountBeforeTheCollectorHasSeenThem(t *testing.T) {
	now := reading{collections: 1, needed: 5 * sessionBytes, limit: 100 * sessionBytes}
	g := &Gauge{read: func() reading { return now }}
	entered := 0
	for ; g.Fits() && entered < 1000; entered++ {
		g.Entered()
	}
	if entered != 70 {
		t.Errorf("%d sessions entered, want 70", entered)
	}
	if g.Left(); !g.Fits() {
		t.Error("a session that left made no room")
	}
	now.collections, now.needed, now.unsure = 2, 0, true
	if g.Entered(); g.Fits() {
		t.Error("a count that may be wrong made room")
	}
	if now.unsure = false; g.Fits() {
		t.Error("a count from before the last session came made room")
	}
	g.Left()
	now.collections, now.needed = 3, 80*sessionBytes
	if g.Fits() {
		t.Error("sessions that have grown were not noticed")
	}
}

func TestACountIsUsedOnceItIsSure(t *testing.T) {
	now := reading{collections: 1, needed: 90 * sessionBytes, limit: 100 * sessionBytes, unsure: true}
	g := &Gauge{read: func() reading { return now }}
	if !g.Fits() {
		t.Error("a count that may be wrong refused the first session")
	}
	if now.unsure = false; g.Fits() {
		t.Error("the count was not used once it was sure")
	}
}

func TestGarbageTakesNoRoom(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(128 << 20))
	g, held := NewGauge(), make([]byte, 100<<20)
	if runtime.GC(); g.Fits() {
		t.Error("a session fits beside 100 MiB, in 128")
	}
	runtime.KeepAlive(held)
	if runtime.GC(); !g.Fits() {
		t.Error("no session fits once that is garbage")
	}
}
