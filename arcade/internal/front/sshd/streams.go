package sshd

import (
	"io"
	"sync"
	"sync/atomic"

	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/gate"
)

const (
	// maxBacklog is the channel's window of 2 MiB, and room for its packaging.
	maxBacklog = 3 << 20
	// writeStep is the most that a slow reader must take to show that it lives.
	writeStep = 32 << 10
	// packetSize is small because the library keeps two copies of the largest packet, until the session ends.
	packetSize = 2 << 10
)

// streams are a channel's input and output, which show whether either is stuck.
type streams struct {
	channel gossh.Channel
	batcher *batcher
	// stdout is kept beside its lock, which saves each frame a cache miss.
	stdout output

	// writing is needed because the library shares a buffer between writes.
	writing sync.Mutex
	// writes goes up as a write begins and as it ends.
	writes atomic.Uint32
	// These belong to the connection's liveness.
	writesSeen  uint32
	stuckChecks int

	reading, drained atomic.Bool
	consumed         atomic.Int64
	// These belong to the connection's reader.
	backlog    int64
	discarding bool
}

func newStreams(channel gossh.Channel, batcher *batcher) *streams {
	s := &streams{channel: channel, batcher: batcher}
	s.stdout = output{s, channel}
	return s
}

func (s *streams) Read(p []byte) (int, error) {
	s.reading.Store(true)
	n, err := s.channel.Read(p)
	s.reading.Store(false)
	s.consumed.Add(int64(n))
	if 0 < n && n < len(p) {
		s.drained.Store(true)
	}
	return n, err
}

// overflowing is told how many bytes the whole connection has received since
// it was last asked. The library's window counts only payload, and so would
// hold two million packets of one byte, each in an allocation of its own.
func (s *streams) overflowing(arrived int64) bool {
	if !s.discarding {
		// A client can send on the error stream too, though none has cause to.
		s.discarding = true
		go func() { _, _ = io.Copy(io.Discard, s.channel.Stderr()) }()
	}
	s.backlog = max(0, s.backlog+arrived-s.consumed.Swap(0))
	if s.drained.Swap(false) || s.reading.Load() {
		s.backlog = 0
	}
	return s.backlog > maxBacklog
}

// stuck reports whether one write has been under way for several checks.
func (s *streams) stuck() bool {
	writes := s.writes.Load()
	if writes%2 == 1 && writes == s.writesSeen {
		s.stuckChecks++
	} else {
		s.writesSeen, s.stuckChecks = writes, 0
	}
	return s.stuckChecks == gate.StuckAfter
}

// output is one of the two streams to the client.
type output struct {
	streams *streams
	to      io.Writer
}

func (o *output) Write(p []byte) (written int, err error) {
	o.streams.writing.Lock()
	defer o.streams.writing.Unlock()
	o.streams.batcher.frames.Add(1)
	defer o.streams.batcher.frames.Add(-1)
	o.streams.batcher.hurry()
	for written < len(p) && err == nil {
		o.streams.writes.Add(1)
		for end := min(len(p), written+writeStep); written < end && err == nil; {
			var n int
			n, err = o.to.Write(p[written:min(end, written+packetSize)])
			written += n
		}
		o.streams.writes.Add(1)
	}
	return written, err
}
