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
	// dueAt is when the last read was due, if it had been put off.
	dueAt atomic.Pointer[time.Time]

	// These belong to the reader.
	lastRead   time.Time
	quickReads int
	// fresh is set if the last read found data and left none.
	fresh   bool
	sleeper *time.Timer
	woken   chan struct{}
	wake    func()

	holding atomic.Bool
	// writing guards the rest, and keeps writes in order.
	writing sync.Mutex
	held    []byte
	flusher *time.Timer
}

// Read implements net.Conn.
func (b *batcher) Read(p []byte) (int, error) {
	for {
		due, batching := b.putOff()
		n, err := b.Conn.Read(p)
		if n == 0 && b.wake != nil && errors.Is(err, os.ErrDeadlineExceeded) {
			// After the handshake, only interrupt sets a deadline.
			if b.clearInterrupt(); due != nil {
				b.quickReads = 0 // a whole wait brought nothing: the pings have stopped
			}
			continue
		}
		now := time.Now()
		switch gap := now.Sub(b.lastRead); {
		case gap > chattyGap && !batching:
			b.quickReads = 0
		case gap >= burstGap:
			b.quickReads++
		}
		b.lastRead, b.fresh = now, n < len(p)
		b.dueAt.Store(due)
		b.holding.Store(batching)
		return n, err
	}
}

// putOff sleeps until input can matter. It returns when that was, or nil if it did not sleep.
func (b *batcher) putOff() (due *time.Time, batching bool) {
	if b.quickReads < chattyAfter || !b.fresh {
		return nil, false
	}
	if b.wake == nil {
		b.sleeper, b.woken, b.wake = time.NewTimer(0), make(chan struct{}, 1), b.interrupt
	}
	for meter := b.game.Load(); meter != nil; meter = b.game.Load() {
		b.clearInterrupt()
		now := time.Now()
		var wait time.Duration
		if wait, batching = meter.Unread(now, b.wake); wait == 0 {
			break
		}
		b.wakeAt(socketBuffer / 4)
		b.sleeper.Reset(wait)
		select {
		case <-b.sleeper.C:
		case <-b.woken:
		case <-b.closed:
			return nil, false
		}
		b.wakeAt(1)
		if planned := now.Add(wait); !time.Now().Before(planned) {
			b.clearInterrupt()
			return &planned, true
		}
	}
	return nil, batching
}

func (b *batcher) clearInterrupt() {
	select {
	case <-b.woken:
	default:
	}
	_ = b.SetReadDeadline(time.Time{})
}

// interrupt makes the reader look at the schedule again, whether it sleeps or reads.
func (b *batcher) interrupt() {
	_ = b.SetReadDeadline(time.Unix(1, 0))
	select {
	case b.woken <- struct{}{}:
	default:
	}
}

// arrival dates a key by when its read was due, so that a busy server does not make it late.
func (b *batcher) arrival() time.Time {
	if due := b.dueAt.Load(); due != nil {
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
	hold := b.holding.Load() && len(b.held)+len(p) <= mostHeld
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
