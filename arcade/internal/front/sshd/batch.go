package sshd

import (
	"errors"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/lag"
)

// OpenSSH hides the rhythm of typing behind a ping every 20 ms, and each must be
// answered. Waking, reading and writing for each costs more than the game. So
// while a game moves by ticks they are read together, just before input can
// matter, and their answers leave with the next frame.

const (
	// chattyAfter reads in a row, each within chattyGap of the last, are taken for
	// such pings. Reads closer than burstGap count as one.
	chattyAfter = 3
	chattyGap   = 45 * time.Millisecond
	burstGap    = 5 * time.Millisecond
	// Answers wait for a frame no longer than this, and up to this many bytes.
	longestHold = 130 * time.Millisecond
	mostHeld    = 1024
)

// batcher is a connection that reads and writes in batches while its client is chatty.
type batcher struct {
	net.Conn
	// wakeAt sets how many bytes must wait before the kernel wakes us for them.
	wakeAt func(bytes int)
	closed <-chan struct{}
	// game is the meter of the connection's session, while it has just one.
	game atomic.Pointer[lag.Meter]
	// dueAt is when the last read was due; zero unless it had been put off.
	dueAt atomic.Pointer[time.Time]

	// These belong to the reader. lastData is when a read last brought something.
	lastRead, lastData time.Time
	quickReads         int
	// drained is set if the last read left nothing behind.
	drained bool
	// muted is set while the kernel does not wake us for each packet.
	muted   bool
	sleeper *time.Timer
	woken   chan struct{}
	wake    func()

	holding atomic.Bool
	// frames counts those being written, which a read must not make wait.
	frames atomic.Int32
	// writing guards the rest, and keeps writes in order.
	writing sync.Mutex
	held    []byte
	flusher *time.Timer
}

// Read implements net.Conn.
func (b *batcher) Read(p []byte) (int, error) {
	for {
		due, ticking := b.awaitTurn()
		read := b.Conn.Read
		if b.mute(!due.IsZero()); b.muted {
			read = b.readWaiting
		}
		n, err := read(p)
		b.lastRead = time.Now()
		gap := b.lastRead.Sub(b.lastData)
		if b.muted && n == 0 && err == nil {
			if gap > chattyGap {
				b.quickReads = 0
			}
			continue
		}
		switch {
		case b.muted:
		case gap > chattyGap && !ticking:
			b.quickReads = 0
		case gap >= burstGap:
			b.quickReads++
		}
		b.lastData, b.drained = b.lastRead, n < len(p)
		b.dueAt.Store(&due)
		b.holding.Store(ticking)
		return n, err
	}
}

// readWaiting reads what has come already, if anything has. It tries twice,
// since on a busy server a deadline can pass before its read begins.
func (b *batcher) readWaiting(p []byte) (int, error) {
	// After the handshake, nothing else sets a deadline.
	defer func() { _ = b.SetReadDeadline(time.Time{}) }()
	for range 2 {
		_ = b.SetReadDeadline(time.Now().Add(time.Millisecond / 2))
		if n, err := b.Conn.Read(p); n > 0 || !errors.Is(err, os.ErrDeadlineExceeded) {
			return n, err
		}
	}
	return 0, nil
}

// awaitTurn sleeps until input can matter, and returns when that was; zero if it is to be read as it comes.
func (b *batcher) awaitTurn() (due time.Time, ticking bool) {
	if b.quickReads < chattyAfter || !b.drained {
		return time.Time{}, false
	}
	if b.wake == nil {
		b.sleeper, b.woken = time.NewTimer(0), make(chan struct{}, 1)
		b.wake = func() {
			select {
			case b.woken <- struct{}{}:
			default:
			}
		}
	}
	for meter := b.game.Load(); meter != nil; meter = b.game.Load() {
		now := time.Now()
		if due, ticking = meter.NextRead(b.lastRead, now, b.wake); !due.After(now) {
			return due, ticking
		}
		b.mute(true)
		b.sleeper.Reset(due.Sub(now))
		select {
		case <-b.woken:
			if time.Now().Before(due) {
				continue
			}
		case <-b.sleeper.C:
		case <-b.closed:
		}
		return due, true
	}
	return time.Time{}, false
}

func (b *batcher) mute(muted bool) {
	if muted == b.muted {
		return
	}
	if b.muted = muted; muted {
		b.wakeAt(socketBuffer / 4)
	} else {
		b.wakeAt(1)
	}
}

// arrival dates a key by when its read was due, so that a busy server does not make it late.
func (b *batcher) arrival() time.Time {
	if due := b.dueAt.Load(); due != nil && !due.IsZero() {
		return *due
	}
	return time.Now()
}

// hurry lets the next write go at once, with whatever is held.
func (b *batcher) hurry() { b.holding.Store(false) }

// Write implements net.Conn.
func (b *batcher) Write(p []byte) (int, error) {
	b.writing.Lock()
	defer b.writing.Unlock()
	hold := (b.holding.Load() && b.frames.Load() == 0 || b.game.Load().AboutToPing()) && len(b.held)+len(p) <= mostHeld
	switch {
	case hold && b.flusher == nil:
		b.flusher = time.AfterFunc(longestHold, b.flush)
	case hold && len(b.held) == 0:
		b.flusher.Reset(longestHold)
	case !hold && len(b.held) == 0:
		return b.Conn.Write(p)
	}
	if b.held = append(b.held, p...); hold {
		return len(p), nil
	}
	b.flusher.Stop()
	return len(p), b.send()
}

func (b *batcher) flush() {
	b.writing.Lock()
	defer b.writing.Unlock()
	if len(b.held) > 0 {
		_ = b.send() // the next read or write fails likewise
	}
}

func (b *batcher) send() error {
	_, err := b.Conn.Write(b.held)
	if b.held = b.held[:0]; cap(b.held) > 2*mostHeld {
		b.held = nil
	}
	return err
}
