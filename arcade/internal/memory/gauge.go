package memory

import (
	"runtime/metrics"
	"sync"
)

const (
	// sessionBytes is the heap and stacks of a session in a usual window.
	sessionBytes = 128 << 10
	// The last quarter of the limit is for garbage, and for sessions that grow.
	// Without it the collector would never rest.
	fullPercent = 75
)

// reading is what the runtime knows.
type reading struct {
	collections uint64
	// live is the heap less its ballast, and needed is all of the process. They
	// leave out garbage, and so are true only just after a collection.
	live, needed int64
	// gaps lie between objects, and count against the limit until they are filled.
	gaps, limit int64
	// unsure is set if it is not known how much of the heap is ballast.
	unsure bool
}

// Gauge says whether another session fits. It is safe for concurrent use.
type Gauge struct {
	read func() reading

	mu sync.Mutex
	// last is the first reading after the latest collection, kept up with the sessions that have come and gone since.
	last reading
	// doubted is the latest collection that was read while unsure.
	doubted uint64
}

// NewGauge watches this process.
func NewGauge() *Gauge { return &Gauge{read: readRuntime} }

// Fits reports whether there is room for another session.
func (g *Gauge) Fits() bool {
	now := g.add(0)
	return now.needed+sessionBytes <= now.limit/100*fullPercent
}

// MiB is what the process needs, and its limit.
func (g *Gauge) MiB() (needed, limit int64) {
	now := g.add(0)
	return now.needed >> 20, now.limit >> 20
}

// Entered notes a new session.
func (g *Gauge) Entered() { g.add(sessionBytes) }

// Left undoes Entered.
func (g *Gauge) Left() { g.add(-sessionBytes) }

func (g *Gauge) add(bytes int64) reading {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch now := g.read(); {
	case now.unsure:
		g.doubted, g.last.limit = now.collections, now.limit
	case now.collections != g.last.collections || now.limit != g.last.limit:
		if now.collections == g.doubted {
			now.needed = max(now.needed, g.last.needed) // it lacks the sessions that came meanwhile
		}
		g.last = now
	}
	g.last.needed += bytes
	return g.last
}

func readRuntime() reading {
	samples := [...]metrics.Sample{
		{Name: "/gc/cycles/total:gc-cycles"},
		{Name: "/gc/gomemlimit:bytes"},
		{Name: "/gc/heap/live:bytes"},
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/unused:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	wasRecounting := recounting.Load()
	metrics.Read(samples[:])
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	limit, live, total, heap := value(1), value(2)-countedBallast(), value(3), value(4)+value(5)+value(6)+value(7)
	return reading{
		collections: samples[0].Value.Uint64(), live: live, needed: total - heap + live,
		gaps: value(5), limit: limit - Ballast(), unsure: wasRecounting || recounting.Load(),
	}
}
