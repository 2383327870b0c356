package web

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/arcade/arcade/internal/gate"
)

const (
	// A browser that sends more than this is read more slowly. No hand comes near it.
	bytesASecond = 8 << 10
	burstBytes   = 32 << 10
	// socketBuffer replaces the megabytes that the kernel would hold for a client
	// that floods or stalls, and makes a slow one skip frames sooner.
	socketBuffer = 64 << 10
	// These are enough for a key, and for most frames.
	readBuffer, writeBuffer = 128, 1 << 10
	// closeTime is how long a browser has to agree that its socket is closed.
	closeTime = 2 * time.Second
)

// wire is the connection under a socket. It counts bytes and not messages, so
// that no kind of frame can flood it, and it drops a client that is dead or has stopped reading.
type wire struct {
	net.Conn
	// open ends when the wire is cut.
	open     context.Context
	cancel   context.CancelFunc
	dropped  func(reason string)
	dropOnce sync.Once
	limiter  *rate.Limiter
	// early is what the HTTP server had read before it let go, if the client was quick.
	early []byte

	heard atomic.Bool
	// writes goes up as a write begins and as it ends.
	writes atomic.Uint32

	// A frame is held for a ping that is about to follow it, so that they share a
	// write. No ping can follow once the socket is closing.
	aboutToPing func() bool
	closing     atomic.Bool
	held        []byte
}

func newWire(conn net.Conn, dropped func(reason string)) *wire {
	w := &wire{Conn: conn, dropped: dropped, limiter: rate.NewLimiter(bytesASecond, burstBytes)}
	w.aboutToPing = func() bool { return false }
	w.open, w.cancel = context.WithCancel(context.Background())
	if tcp, ok := bare(w.Conn).(*net.TCPConn); ok {
		_, _ = tcp.SetReadBuffer(socketBuffer), tcp.SetWriteBuffer(socketBuffer)
	}
	return w
}

// wireTaker puts a wire under the socket that takes over its connection.
type wireTaker struct {
	http.ResponseWriter
	dropped func(reason string)
	wire    *wire
}

// Hijack implements http.Hijacker.
func (t *wireTaker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffered, err := http.NewResponseController(t.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	w := newWire(conn, t.dropped)
	w.early = make([]byte, buffered.Reader.Buffered())
	_, _ = io.ReadFull(buffered, w.early) // it is in memory
	t.wire = w
	return w, bufio.NewReadWriter(bufio.NewReaderSize(w, readBuffer), bufio.NewWriterSize(w, writeBuffer)), nil
}

// Read implements net.Conn.
func (w *wire) Read(p []byte) (int, error) {
	if len(w.early) > 0 {
		n := copy(p, w.early)
		w.early = w.early[n:]
		return n, nil
	}
	n, err := w.Conn.Read(p[:min(len(p), maxMessage)])
	w.heard.Store(true)
	if !w.limiter.AllowN(time.Now(), n) && w.limiter.WaitN(w.open, n) != nil {
		return 0, net.ErrClosed
	}
	return n, err
}

// Write implements net.Conn. The socket makes one write at a time.
func (w *wire) Write(p []byte) (int, error) {
	if w.aboutToPing() && !w.closing.Load() && len(w.held)+len(p) <= writeBuffer {
		w.held = append(w.held, p...)
		return len(p), nil
	}
	w.writes.Add(1)
	defer w.writes.Add(1)
	if len(w.held) == 0 {
		return w.Conn.Write(p)
	}
	both := slices.Concat(w.held, p)
	w.held = nil
	if _, err := w.Conn.Write(both); err != nil {
		return 0, err
	}
	return len(p), nil
}

// watch checks the wire until it is cut. A probe asks for a sign of life, and may wait for it.
func (w *wire) watch(probe func() error) {
	var check func(silent, stuck int, writesSeen uint32)
	check = func(silent, stuck int, writesSeen uint32) {
		w.after(gate.CheckEvery, func() {
			writes := w.writes.Load()
			if stuck++; writes%2 == 0 || writes != writesSeen {
				stuck = 0
			}
			if silent++; w.heard.Swap(false) {
				silent = 0
			}
			check(silent, stuck, writes)
			switch {
			case stuck == gate.StuckAfter:
				w.drop("stalled")
			case silent == gate.DeadAfter:
				w.drop("dead_peer")
			case silent == gate.ProbeAfter:
				_ = probe() // the answer counts as it arrives; if none does, a later check ends this wait
			}
		})
	}
	check(0, 0, 0)
}

// after calls do on a goroutine of its own, unless the wire is cut first.
func (w *wire) after(delay time.Duration, do func()) {
	waiting, release := context.WithTimeout(w.open, delay)
	context.AfterFunc(waiting, func() {
		if release(); w.open.Err() == nil {
			do()
		}
	})
}

// cut unblocks whatever reads or writes.
func (w *wire) cut() {
	w.cancel()
	_ = bare(w.Conn).Close()
}

func (w *wire) cutAfter(delay time.Duration) { w.after(delay, w.cut) }

// drop is cut, counted once.
func (w *wire) drop(reason string) {
	w.dropOnce.Do(func() { w.dropped(reason) })
	w.cut()
}
