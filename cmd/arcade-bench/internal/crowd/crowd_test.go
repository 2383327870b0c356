package crowd

import (
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/baseline"
)

const ms = time.Millisecond

func serve(t *testing.T, name string) Host {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	printed, out := io.Pipe()
	go func() { out.CloseWithError(baseline.Serve(name, listener, out)) }()
	host := Host{Address: listener.Addr().String()}
	if _, err := fmt.Fscanln(printed, &host.Fingerprint); err != nil {
		t.Fatal(err)
	}
	return host
}

func TestBaselinesShowAMovingSnake(t *testing.T) {
	for _, name := range []string{baseline.Stock, baseline.Floor} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			players, err := Gather(t.Context(), serve(t, name), Solo(), 2, 0)
			if err != nil {
				t.Fatal(err)
			}
			players.Begin()
			if alive, err := players.Witness(t.Context()); err != nil || alive == 0 {
				t.Error(alive, err)
			}
			if err := players.Intact(); err != nil {
				t.Error(err)
			}
			players.Leave()
			if tally := players.Take(); tally.Frames == 0 || tally.Packets < tally.Frames || tally.Bytes == 0 {
				t.Errorf("%d frames in %d packets and %d bytes", tally.Frames, tally.Packets, tally.Bytes)
			}
			if players.Intact() == nil {
				t.Error("closed connections went unnoticed")
			}
		})
	}
}

func TestAnotherServersKeyIsRefused(t *testing.T) {
	host := serve(t, baseline.Floor)
	host.Fingerprint = serve(t, baseline.Floor).Fingerprint
	if _, err := Gather(t.Context(), host, Solo(), 1, 0); err == nil || !strings.Contains(err.Error(), "host key differs") {
		t.Errorf("got %v, want a refusal of the host key", err)
	}
}

// copier keeps what is read from a connection.
type copier struct {
	net.Conn
	to io.Writer
}

func (c copier) Read(p []byte) (int, error) { return io.TeeReader(c.Conn, c.to).Read(p) }

func TestPacketsAreCountedHoweverTheyAreSplit(t *testing.T) {
	t.Parallel()
	host := serve(t, baseline.Floor)
	key, err := NewKey()
	if err != nil {
		t.Fatal(err)
	}
	conn, err := host.Dial(t.Context(), net.Dialer{})
	if err != nil {
		t.Fatal(err)
	}
	var wire tape
	terminal, err := host.Open(copier{conn, tapeWriter{&wire}}, key, "snake")
	if err != nil {
		t.Fatal(err)
	}
	recorded := func() []byte {
		_, reads := wire.split()
		return slices.Concat(reads...)
	}
	frame := make([]byte, 30)
	if _, err := io.ReadFull(terminal.Screen, frame); err != nil {
		t.Fatal(err)
	}
	opening := recorded()
	if _, err := io.WriteString(terminal.Keys, keyUp); err != nil {
		t.Fatal(err)
	}
	for range 3 {
		if _, err := io.ReadFull(terminal.Screen, frame); err != nil || !strings.HasSuffix(string(frame), "██▓▓") {
			t.Fatalf("the floor's frames are not 30 bytes: %q, %v", frame, err)
		}
	}
	// 30 bytes of data, with their header, padding and tag.
	const packetSize = 68
	ticks := recorded()[len(opening):][:3*packetSize]
	for _, size := range []int{1, 5, 7, packetSize, 100, 1 << 16} {
		var counter packetCounter
		count := func(data []byte) (packets int) {
			for part := range slices.Chunk(data, size) {
				packets += counter.count(part)
			}
			return packets
		}
		count(opening)
		if early, last := count(ticks[:len(ticks)-1]), count(ticks[len(ticks)-1:]); early != 2 || last != 1 {
			t.Errorf("in reads of %d: %d packets before the last byte and %d with it, want 2 and 1", size, early, last)
		}
	}
}

type tapeWriter struct{ *tape }

func (w tapeWriter) Write(p []byte) (int, error) {
	w.record(p)
	return len(p), nil
}

func TestMeterJoinsABurstIntoOneFrame(t *testing.T) {
	var m meter
	var ann, bob pulse
	start := time.Unix(1000, 0)
	m.take(start)
	paint := func(p *pulse, packets int, at time.Duration) {
		m.packets(p, packets, start.Add(at))
		m.output(p, 30)
	}
	for _, at := range []time.Duration{0, 1 * ms, 100 * ms, 105 * ms, 400 * ms} {
		paint(&ann, 1, at)
	}
	paint(&bob, 2, 401*ms)
	got := m.take(start.Add(500 * ms))
	if got.Packets != 7 || got.Frames != 4 || got.Due(2, 100*ms) != 10 {
		t.Errorf("%d packets in %d frames of %v due, want 7 in 4 of 10", got.Packets, got.Frames, got.Due(2, 100*ms))
	}
	if median, longest := got.Gaps.Quantile(0.5), got.Gaps.Longest(); median != 100*ms || longest != 300*ms {
		t.Errorf("gaps of %v and %v, want 100ms and 300ms", median, longest)
	}

	m.packets(&bob, 1, start.Add(600*ms)) // No output, so no frame.
	paint(&bob, 1, 901*ms)
	got.Add(m.take(start.Add(time.Second)))
	if got.Span != time.Second || got.Frames != 5 || got.Gaps.Longest() != 500*ms {
		t.Errorf("a gap across two tallies gave %v, %d frames and at most %v", got.Span, got.Frames, got.Gaps.Longest())
	}
}

func TestDriverPlaysAgainAfterADeath(t *testing.T) {
	keys := driver{turns: Solo().turns}
	var got []string
	for _, moving := range []bool{false, true, true, false, false, false, false, true} {
		got = append(got, keys.next(moving))
	}
	if want := []string{keyUp, keyLeft, keyUp, "", "", keyEnter, keyUp, keyLeft}; !slices.Equal(got, want) {
		t.Errorf("typed %q, want %q", got, want)
	}
}

func TestTicksAreSpreadEvenly(t *testing.T) {
	var inMillisecond [100]int
	for i := range 1500 {
		inMillisecond[phase(i)%(100*ms)/ms]++
	}
	if least, most := slices.Min(inMillisecond[:]), slices.Max(inMillisecond[:]); least < 10 || most > 20 {
		t.Errorf("from %d to %d ticks in a millisecond, want about 15", least, most)
	}
}

func TestWitness(t *testing.T) {
	for _, c := range []struct {
		name, frame string
		moving      bool
	}{
		{"a moving snake", "\x1b[2K\x1b[5;%dH██▓▓", true},
		{"one with queries to the terminal", "\x1b[c\x1b[2K\x1b[5;%dH██▓▓", true},
		{"a still snake beside a clock", "\x1b[5;5H██▓▓ %d", false},
		{"a body far from any head", "\x1b[1;1H██\x1b[5;%dH\x1b[2K▓▓", false},
		{"a head alone", "\x1b[2K\x1b[5;%dH██", false},
		{"a snake that is erased at once", "\x1b[5;%dH██▓▓\x1b[2J", false},
	} {
		var reads [][]byte
		for column := 30; column > 10; column -= 2 {
			reads = append(reads, fmt.Appendf(nil, c.frame, column))
		}
		if _, err := witness(nil, reads); (err == nil) != c.moving {
			t.Errorf("%s: %v", c.name, err)
		}
		if _, err := witness(reads, nil); err == nil {
			t.Errorf("%s passed, though all of it came before the measurement", c.name)
		}
	}
}

func TestDeathsAreBorneOnlyOnASharedField(t *testing.T) {
	sample := func(frame string) *player {
		p := &player{tape: new(tape)}
		for column := range enoughReads {
			p.tape.record(fmt.Appendf(nil, frame, 30-2*column))
		}
		return p
	}
	living, dead := sample("\x1b[2K\x1b[5;%dH██▓▓"), sample("\x1b[2K\x1b[5;%dH()")
	if alive, err := (&Crowd{script: Arena(), players: []*player{living, dead}}).Witness(t.Context()); alive != 0.5 || err != nil {
		t.Errorf("one of two dead in the arena: %v alive, %v", alive, err)
	}
	if _, err := (&Crowd{script: Arena(), players: []*player{living, dead, dead}}).Witness(t.Context()); err == nil {
		t.Error("two of three dead in the arena passed")
	}
	if _, err := (&Crowd{script: Solo(), players: []*player{living, living, dead}}).Witness(t.Context()); err == nil {
		t.Error("a dead solo player passed")
	}
}
