package crowd

import (
	"sync"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/stats"
)

// sameFrame is how soon after the start of a frame more output is still part of it.
const sameFrame = 20 * time.Millisecond

// Tally is what reached a whole crowd in a span of time.
type Tally struct {
	Span time.Duration
	// Bytes counts terminal output, without SSH's framing.
	Bytes int64
	// Packets counts SSH packets of every kind, keepalives too.
	Packets int64
	// Keepalives counts the packets that only ask for an answer.
	Keepalives int64
	// Frames counts bursts of terminal output.
	Frames int64
	// Gaps are from the start of one frame to the start of that player's next.
	Gaps *stats.Histogram
}

// Add extends a tally by the span that followed it.
func (t *Tally) Add(next Tally) {
	t.Span += next.Span
	t.Bytes += next.Bytes
	t.Packets += next.Packets
	t.Keepalives += next.Keepalives
	t.Frames += next.Frames
	t.Gaps.Merge(next.Gaps)
}

// Due is how many frames a crowd should have had.
func (t Tally) Due(players int, tick time.Duration) float64 {
	return float64(players) * t.Span.Seconds() / tick.Seconds()
}

type meter struct {
	mu    sync.Mutex
	since time.Time
	tally Tally
	pace  pace
}

// pulse is one player's place in the count.
type pulse struct {
	lastPacket, lastFrame time.Time
	// starting is set from the first key to the next frame. Until then no frame was due.
	starting bool
}

// take returns the tally so far and starts another.
func (m *meter) take(now time.Time) Tally {
	fresh := Tally{Gaps: new(stats.Histogram)}
	m.mu.Lock()
	defer m.mu.Unlock()
	taken := m.tally
	taken.Span = now.Sub(m.since)
	m.tally, m.since = fresh, now
	return taken
}

func (m *meter) packets(p *pulse, n int, now time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.tally.Packets += int64(n)
	p.lastPacket = now
}

func (m *meter) keepalive() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.tally.Keepalives++
}

// output counts bytes that reached the terminal. Only here is a frame known
// from a keepalive, which can be as long on the wire. It takes its time from
// the wire all the same, so that the gaps leave out the client's own queues.
func (m *meter) output(p *pulse, n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.tally.Bytes += int64(n)
	if p.starting {
		p.starting = false
	} else if !p.lastFrame.IsZero() {
		gap := p.lastPacket.Sub(p.lastFrame)
		if gap < sameFrame {
			return
		}
		m.tally.Gaps.Add(gap)
		m.pace.add(p.lastPacket, gap)
	}
	m.tally.Frames++
	p.lastFrame = p.lastPacket
}

func (m *meter) start(p *pulse) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p.starting = true
}

func (m *meter) lastFrame(p *pulse) time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	return p.lastFrame
}
